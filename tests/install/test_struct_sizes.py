"""Structs that end in BURNISH_RESERVED keep their sizes, so that linked programs keep working.

A new field takes its room from the reserve. Only a new struct adds a row here.
"""

import re
import subprocess
import unittest
from pathlib import Path

from harness import CommandTest

INCLUDE = Path(__file__).resolve().parents[2] / "include"

# In bytes, where pointers have 64 bits.
SIZES = {
    "burnish_bake_desc": 168,
    "burnish_brdf_desc": 112,
    "burnish_camera": 232,
    "burnish_comparison": 192,
    "burnish_context_desc": 192,
    "burnish_convert_desc": 144,
    "burnish_describe_desc": 464,
    "burnish_environment_desc": 136,
    "burnish_environment_info": 296,
    "burnish_export_desc": 248,
    "burnish_frame_desc": 200,
    "burnish_furnace_desc": 176,
    "burnish_furnace_result": 880,
    "burnish_gpu_desc": 72,
    "burnish_ibl_maps": 1400,
    "burnish_ibl_open_desc": 280,
    "burnish_instance_info": 312,
    "burnish_job_image": 408,
    "burnish_job_progress": 96,
    "burnish_job_result": 184,
    "burnish_light": 128,
    "burnish_load_desc": 192,
    "burnish_lut_desc": 104,
    "burnish_material": 1632,
    "burnish_mesh_desc": 232,
    "burnish_probe": 136,
    "burnish_render_desc": 624,
    "burnish_render_job_desc": 3072,
    "burnish_render_times": 104,
    "burnish_renderer_desc": 208,
    "burnish_scene_setup_desc": 496,
    "burnish_shader_source_desc": 112,
    "burnish_shading": 32,
    "burnish_shadows_desc": 80,
    "burnish_time_range": 56,
    "burnish_views_desc": 360,
}


class StructSizes(CommandTest):
    def test_no_struct_with_a_reserve_changes_its_size(self):
        headers = "".join(path.read_text() for path in INCLUDE.glob("burnish/*.h"))
        names = re.findall(r"BURNISH_RESERVED\(\d+\);.*\n} (\w+);", headers)
        self.assertEqual(len(names), len(re.findall(r"BURNISH_RESERVED\(\d", headers)))
        prints = "".join(f'printf("%zu ", sizeof({name}));' for name in names)
        (self.folder / "sizes.c").write_text(
            f"#include <stdio.h>\n#include <burnish/burnish.h>\nint main(void) {{ {prints} }}"
        )
        subprocess.run(["cc", f"-I{INCLUDE}", "sizes.c"], cwd=self.folder, check=True)
        sizes = map(int, subprocess.check_output(self.folder / "a.out").split())
        self.maxDiff = None
        self.assertEqual(dict(zip(names, sizes)), SIZES)


if __name__ == "__main__":
    unittest.main()
