/// <reference types="babylonjs" />

/** @param {HTMLCanvasElement} canvas @param {import("./main.js").Shot} shot */
export async function drawBabylon(canvas, shot) {
  const { CubeTexture, Vector3 } = BABYLON;
  const engine = new BABYLON.Engine(canvas);
  const scene = new BABYLON.Scene(engine);
  scene.imageProcessingConfiguration.applyByPostProcess = true; // Leaves the picture linear.
  scene.environmentTexture = CubeTexture.CreateFromPrefilteredData(
    `/${shot.name}/environment.env`,
    scene,
  );
  scene.environmentIntensity = shot.intensity;
  const sky = new CubeTexture(`/${shot.name}/skybox.dds`, scene);
  sky.gammaSpace = false;
  scene.createDefaultSkybox(sky, true, 60, 0, false);
  for (const { center, metallic, roughness } of shot.spheres) {
    const mesh = BABYLON.MeshBuilder.CreateSphere("sphere", { diameter: 2, segments: 64 }, scene);
    mesh.position = new Vector3(...center);
    mesh.material = Object.assign(new BABYLON.PBRMaterial("white", scene), { metallic, roughness });
  }
  const camera = new BABYLON.TargetCamera("camera", new Vector3(...shot.eye), scene);
  camera.setTarget(Vector3.Zero());
  camera.fov = (shot.fov * Math.PI) / 180;
  await scene.whenReadyAsync();
  scene.render();
}
