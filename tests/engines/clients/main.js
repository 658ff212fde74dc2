// Draws every shot of shots.json in its engine, and posts the pixels back.
import { drawBabylon } from "./babylon.js";
import { drawFilament } from "./filament.js";
import { drawThree } from "./three.js";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{center: Triple, metallic: number, roughness: number}} Sphere White, of radius 1.
 * @typedef {object} Shot A view of the origin. Positions are in the engine's own world.
 * @property {string} name The bake's folder, which also holds the spheres as spheres.glb.
 * @property {"three" | "babylon" | "filament"} engine
 * @property {number} width
 * @property {number} height
 * @property {Triple} eye
 * @property {number} fov Vertical, in degrees.
 * @property {number} intensity Scales the light.
 * @property {Sphere[]} spheres
 */

const engines = { three: drawThree, babylon: drawBabylon, filament: drawFilament };

/** @param {string} name @param {BodyInit} body */
const post = (name, body) => fetch(`/${name}`, { method: "POST", body });

/** @type {string[]} */
const complaints = [];
for (const level of /** @type {const} */ (["warn", "error"])) {
  console[level] = (...words) => complaints.push(words.join(" "));
}
window.onerror = (message) => post("done", `${message}`);

try {
  for (const shot of /** @type {Shot[]} */ (await (await fetch("/shots.json")).json())) {
    const canvas = document.createElement("canvas");
    canvas.width = shot.width;
    canvas.height = shot.height;
    const options = { antialias: false, alpha: false, preserveDrawingBuffer: true };
    const gl = canvas.getContext("webgl2", options);
    if (!(gl instanceof WebGL2RenderingContext)) throw new Error("this browser has no WebGL 2");
    await engines[shot.engine](canvas, shot);
    const pixels = new Uint8Array(4 * shot.width * shot.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(0, 0, shot.width, shot.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    await post(shot.name, pixels);
  }
} catch (error) {
  complaints.push(error instanceof Error ? `${error.stack}` : `${error}`);
}
await post("done", complaints.join("\n"));
