"""Many models in one run: lists, names, reports, resuming, shards and the safety of inputs."""

import json
import os
import pty
import subprocess
import unittest
from pathlib import Path

from box_models import DARK, TABLE, RenderTest, box_model, textured_model
from harness import BURNISH
from PIL import Image

RECIPES = Path(__file__).resolve().parents[2] / "examples/datasets"
TINY = [*DARK, "--size=8"]


class BatchTest(RenderTest):
    def models(self, *names):
        """No two look alike."""
        boxes = [[TABLE[0], ([1, 2, 3], [2, 3 + i, 4])] for i in range(len(names))]
        return [self.save(name, box_model(each)) for name, each in zip(names, boxes)]

    def report(self, *arguments, **options):
        """Each model's line, by its path."""
        result = self.burnish("render", *TINY, "--report=-", *arguments, **options)
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(len(lines), len({line["model"] for line in lines}))
        return {line["model"]: line for line in lines}

    def statuses(self, *arguments, **options):
        return {path: line["status"] for path, line in self.report(*arguments, **options).items()}


class Lists(BatchTest):
    def test_a_batch_gives_the_files_of_single_runs(self):
        models = self.models("a.gltf", "b.gltf", "c.gltf")
        self.save("lights.json", {"lights": [{"type": "directional", "direction": [1, -1, 0]}]})
        options = [*DARK, "--size=24", "--views=3", "--aov=depth", "--transforms", "--normalize",
                   "--lights=lights.json", "--light=point:position=0,2,0", "--shadows"]
        for model in models:
            self.burnish("render", model, *options, "-o", "single/{model}/{view:03}.png")
        for threads, jobs in ["11", "77", "42"]:
            self.burnish("render", *models, *options, "--threads", threads, "--jobs", jobs,
                         "-o", jobs)
            self.assertEqual(self.files(jobs), self.files("single"))
            for name in self.files("single"):
                self.assertEqual((self.folder / jobs / name).read_bytes(),
                                 (self.folder / "single" / name).read_bytes(), name)

    def test_folders_are_searched(self):
        self.models("in/a.gltf", "in/deep/b.GLB", "in/._a.gltf", "in/.c/c.glb", "in/d.txt", "e.glb")
        (self.folder / "in/deep/loop").symlink_to("..")
        (self.folder / "in/link.glb").symlink_to("../e.glb")
        self.burnish("render", "in", *TINY)
        self.assertEqual(self.files("render"), ["a.png", "b.png", "link.png"])
        (self.folder / "empty").mkdir()
        self.refused("empty: holds no .glb or .gltf file", "render", "empty")

    def test_a_path_is_drawn_once_however_it_is_spelled(self):
        self.models("in/a.gltf", "in/b.gltf")
        self.burnish("render", "in/a.gltf", "./in//a.gltf", "in/./a.gltf", "in/", *TINY)
        self.assertEqual(self.files("render"), ["a.png", "b.png"])

    def test_lists_on_standard_input(self):
        models = self.models("a b.gltf", "é.gltf", "two\nlines.gltf")
        for text, count in [
            ("a b.gltf\né.gltf", 2),
            ("\ufeffa b.gltf\r\n\r\n \r\né.gltf\r\na b.gltf\r\n", 2),
            ("\0".join(models) + "\0", 3),
        ]:
            self.assertEqual(self.statuses("-", input=text), dict.fromkeys(models[:count], "ok"))
        for text, words in [("\n", "lists no model"), ("glTF\2\0", "expected a list of paths")]:
            self.assertIn(words, self.burnish("render", "-", input=text, status=1).stderr)

    def test_a_bad_model_is_reported_and_the_rest_go_on(self):
        self.models("a.gltf", "z.gltf")
        bad = self.save('b"\\.gltf', {"asset": {"version": "1.0"}})
        result = self.burnish("render", "a.gltf", bad, "gone.glb", "z.gltf", *TINY, "--views=2",
                              "--report=logs/report.jsonl", "--threads=1", status=1)
        lines = list(map(json.loads, (self.folder / "logs/report.jsonl").read_text().splitlines()))
        self.assertEqual(
            [(line["model"], line["status"], line["images"]) for line in lines],
            [("a.gltf", "ok", 2), (bad, "failed", 0), ("gone.glb", "failed", 0),
             ("z.gltf", "ok", 2)],
        )
        errors = [lines[1]["error"], lines[2]["error"], "2 of 4 models failed"]
        self.assertEqual(result.stderr, "".join(f"burnish: {error}\n" for error in errors))
        self.assertEqual(self.files("render"), ["a/000.png", "a/001.png", "z/000.png", "z/001.png"])
        self.assertIn("a.gltf: ", self.report("a.gltf", "--camera=0", status=1)["a.gltf"]["error"])

    def test_what_would_fail_every_model_fails_once(self):
        models = self.models("a.gltf", "b.gltf")
        for option in ["--env", "--material", "--lights", "--cameras"]:
            self.refused("gone: cannot", "render", *models, *TINY, option, "gone")

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        command = [BURNISH, "render", *self.models("a.gltf", "b.gltf"), *TINY]
        subprocess.run(command, cwd=self.folder, stderr=terminal, check=True)
        self.assertIn(b"1 of 2 models", os.read(screen, 4096))
        os.close(screen)
        os.close(terminal)


class Names(BatchTest):
    def test_models_of_one_name_keep_apart_in_any_order(self):
        models = self.models(
            "chair/scene.gltf", "lamp/scene.gltf", "old/lamp/Scene.gltf", "chair_scene.glb",
            "duck.gltf", "duck.glb", "...glb", "..glb", "a.glb", "a.depth.glb", "é" * 125 + ".glb",
        )
        options = ["--aov=depth", "-o", "out/{model}.exr"]
        names = {path: line["name"] for path, line in self.report(*models, *options).items()}
        self.assertEqual(len({name.lower() for name in self.files("out")}), 2 * len(models))
        self.assertFalse([name for name in names.values() if name[0] == "." or "/" in name])
        self.assertEqual(names["old/lamp/Scene.gltf"], "old_lamp_Scene")
        self.assertEqual(names["a.glb"], "a")
        for path, line in self.report(*reversed(models), *options).items():
            self.assertEqual(line["name"], names[path])

    def test_no_name_steers_a_path(self):
        model = box_model(moves=(0, [0, 1], [[0, 0, 0]] * 2))
        for kind in ["scenes", "nodes", "meshes", "animations"]:
            model[kind][0]["name"] = "../steered"
        self.save("in/{view}%s.gltf", model)
        self.burnish("render", "in", *TINY, "--frames=1", "--animation=../steered", "-o", "out")
        self.assertEqual(self.files(), ["in/{view}%s.gltf", "out/{view}%s/0000.png"])

    def test_models_in_one_folder_each_get_their_transforms(self):
        models = self.models("a.glb", "b.glb")
        self.burnish("render", *models, *TINY, "--transforms", "-o", "o/x.jpg")
        self.assertEqual(self.files("o"),
                         ["a.transforms.json", "b.transforms.json", "x_a.jpg", "x_b.jpg"])
        self.assertEqual(self.read_json("o/b.transforms.json")["frames"][0]["file_path"], "x_b.jpg")


class Inputs(BatchTest):
    def test_a_texture_that_is_yet_to_be_read_is_not_replaced(self):
        self.models("a.gltf")
        self.save("in/z.gltf", textured_model("maps/%61.png"))
        self.save("far/z.gltf", textured_model("../in/maps/a.png"))
        (self.folder / "in/maps").mkdir()
        (self.folder / "link").symlink_to("in/maps")
        Image.new("RGB", (1, 1)).save(self.folder / "in/maps/a.png")
        shards = [f"--shard={i}/3" for i in range(3)]
        own_shard = next(each for each in shards
                         if list(self.report("a.gltf", "in/z.gltf", each)) == ["a.gltf"])
        for later, options in [
            ("in/z.gltf", ["-o", "in/maps"]),
            ("in/z.gltf", ["-o", "link", "--resume"]),
            ("in/z.gltf", ["-o", "in/maps", own_shard]),
            ("far/z.gltf", ["-o", "in/maps", "--asset-root=in"]),
        ]:
            report = self.report("a.gltf", later, "--threads=1", *options, status=1)
            self.assertIn("a.png: is one of the inputs", report["a.gltf"]["error"])
            self.assertEqual(self.read("in/maps/a.png").shape, (1, 1, 3))

    def test_the_report_replaces_no_input(self):
        models = self.models("a.gltf", "b.gltf")
        self.refused("b.gltf: is one of the inputs", "render", *models, *TINY, "--report=b.gltf")
        (self.folder / "list").write_text("a.gltf")
        with (self.folder / "list").open() as paths:
            result = self.burnish("render", "-", *TINY, "--report=list", stdin=paths, status=1)
        self.assertIn("list: is one of the inputs", result.stderr)

    def test_nor_does_it_through_a_link(self):
        self.models("in/a.gltf", "far/b.gltf", "far/c.gltf")
        (self.folder / "in/b.gltf").symlink_to("../far/b.gltf")
        (self.folder / "logs").mkdir()
        (self.folder / "logs/soft").symlink_to("../in/a.gltf")
        os.link(self.folder / "far/c.gltf", self.folder / "logs/hard")
        for model, report in [("in", "far/b.gltf"), ("in", "logs/soft"), ("far", "logs/hard")]:
            self.refused("is one of the inputs", "render", model, *TINY, "--report", report)

    def test_the_report_cannot_have_the_name_of_an_output(self):
        for report in ["a.png", "./transforms.json"]:
            self.refused("could be an output's name", "render", *TINY, "--transforms", "-o",
                         "a.png", "--report", report, status=2)


class Parts(BatchTest):
    def test_resuming_does_only_what_is_missing(self):
        models = self.models("a.gltf", "b.gltf", "c.gltf", "d.gltf")
        options = [*models, "--views=3", "--aov=id", "--transforms", "--resume"]
        self.assertEqual(set(self.statuses(*options).values()), {"ok"})
        out = self.folder / "render"
        before = {name: (out / name).read_bytes() for name in self.files("render")}
        (out / "b/001.id.exr").unlink()
        (out / "c/transforms.json").unlink()
        (out / "d/002.png").write_bytes(b"")
        (self.folder / "a.gltf").write_text("is not read again")
        report = self.report(*options)
        self.assertEqual([(report[path]["status"], report[path]["images"]) for path in models],
                         [("skipped", 0), ("ok", 1), ("ok", 0), ("ok", 1)])
        self.assertEqual({name: (out / name).read_bytes() for name in before}, before)

    def test_resuming_an_animation_of_unknown_length(self):
        model = self.save("a.gltf", box_model(moves=(1, [0, 1], [[0, 0, 0], [1, 0, 0]])))
        options = [model, "--frames=all", "--fps=3", "--resume", "-o", "{frame}.png"]
        self.assertEqual(self.report(*options)[model]["images"], 4)
        self.assertEqual(self.statuses(*options), {model: "skipped"})
        last = self.read("3.png")
        (self.folder / "3.png").unlink()
        self.assertEqual(self.report(*options)[model]["images"], 1)
        self.assert_within(self.read("3.png"), last, 0)

    def test_shards_split_the_list_and_stay_as_it_changes(self):
        models = self.models(*[f"{i}/scene.gltf" for i in range(60)])
        shards = [set(self.report(*models, f"--shard={i}/3")) for i in range(4)]
        self.assertEqual(sorted(path for shard in shards[:3] for path in shard), sorted(models))
        self.assertEqual(shards[3], shards[0])
        self.assertGreater(min(map(len, shards)), 10)
        self.assertEqual(len(self.files("render")), 60)
        fewer = models[:20:-1]
        self.assertEqual(set(self.report(*fewer, "--shard=1/3")), shards[1] & set(fewer))

    def test_the_recipes_for_many_machines(self):
        models = self.models(*[f"in/model {i}.gltf" for i in range(6)])
        (self.folder / "the list").write_text("\n".join(models))
        (self.folder / "burnish").symlink_to(BURNISH)
        env = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}", "HOME": self.folder}
        slurm = {f"SLURM_{name}": "2" for name in ["ARRAY_TASK_COUNT", "CPUS_PER_TASK"]}
        slurm["SLURM_ARRAY_TASK_MIN"] = "0"
        for script, first, more in [
            ("parallel.sh", ["2"], {}),
            *[("slurm.sh", [], {**slurm, "SLURM_ARRAY_TASK_ID": task}) for task in "01"],
        ]:
            command = [RECIPES / script, *first, "the list", script, *TINY]
            subprocess.run(command, cwd=self.folder, env={**env, **more}, check=True)
        expected = [*[f"model {i}.png" for i in range(6)], "report-1.jsonl", "report-2.jsonl"]
        self.assertEqual(self.files("parallel.sh"), expected)
        self.assertEqual(self.files("slurm.sh"), expected)

    def test_memory_stays_flat_over_a_thousand_models(self):
        if b"__asan_init" in Path(BURNISH).read_bytes():
            self.skipTest("ASan holds on to freed memory")
        Image.new("RGB", (128, 128)).save(self.folder / "map.png")
        models = [self.save(f"{i}.gltf", textured_model("map.png")) for i in range(1000)]

        def peak_kib(count):
            # A child of ours would start out with this process's peak, so GNU time is the parent.
            command = ["/usr/bin/time", "-f%M", BURNISH, "render", *models[:count], *TINY,
                       "--threads=2", "--ground", "--transforms", "--report=report"]
            return int(subprocess.check_output(command, cwd=self.folder, stderr=subprocess.STDOUT))

        # Each model's texture alone takes 85 KiB.
        self.assertLess(peak_kib(1000) - peak_kib(100), 900 * 8)


class TimeLimits(BatchTest):
    HUGE = [*DARK, "--size=2000", "--views=9999", "--shadows"]

    def test_a_model_that_is_past_it_fails_by_name(self):
        model = self.models("a.gltf")[0]
        for arguments in [["render", *self.HUGE], ["bench", *DARK, "--frames=999999"], ["info"]]:
            result = self.burnish(*arguments, model, "--time-limit=1e-9", status=1)
            self.assertRegex(result.stderr, r"\Aburnish: a\.gltf: .*--time-limit\n\Z")
        self.assertEqual(self.files(), [model])

    def test_bench_names_a_model_that_passes_it_while_drawing(self):
        result = self.burnish("bench", *self.models("a.gltf"), *DARK, "--frames=999999",
                              "--time-limit=0.2", status=1)
        self.assertRegex(result.stderr, r"\Aburnish: a\.gltf: (?!a\.).*--time-limit\n\Z")

    def test_it_covers_all_the_images_and_the_batch_goes_on(self):
        models = self.models("a.gltf", "b.gltf", "c.gltf")
        report = self.report(*models, *self.HUGE, "--time-limit=0.1", "--threads=3", "--jobs=2",
                             status=1)
        for model in models:
            self.assertRegex(report[model]["error"], rf"^{model}: .* 0\.1 s.*--time-limit")

    def test_a_generous_one_changes_no_file(self):
        options = [*self.models("a.gltf", "b.gltf"), *TINY, "--views=3", "--ground", "--threads=3"]
        self.burnish("render", *options, "-o", "free")
        self.burnish("render", *options, "-o", "limited", "--time-limit=1e9")
        self.assertEqual(len(self.files("limited")), 6)
        for name in self.files("free"):
            self.assertEqual((self.folder / "free" / name).read_bytes(),
                             (self.folder / "limited" / name).read_bytes(), name)


if __name__ == "__main__":
    unittest.main()
