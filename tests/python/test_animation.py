"""GIFs, against the command's."""

import base64
import re
import subprocess

from gladder import life


def drawn_by_command(*options):
    command = ["gladder", "life", "render", *options, "--format", "gif", "-o", "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_a_running_pattern_is_drawn_as_the_command_draws_it(tmp_path):
    shares = []
    options = {"every": 3, "delay": 200, "size": 99, "grid": True, "theme": "dark"}
    animation = life.animate(life.Pattern("glider"), 5, **options, progress=shares.append)
    flags = "--frames 5 --every 3 --delay 200 --size 99 --grid --theme dark"
    assert animation.to_gif() == drawn_by_command("glider", *flags.split())
    assert shares == sorted(shares)
    assert shares[-1] == 1
    animation.save(tmp_path / "glider.gif")
    assert (tmp_path / "glider.gif").read_bytes() == animation.to_gif()


def test_a_trajectory_is_drawn_as_its_pattern_is():
    options = {"rule": "Brian's Brain", "edges": "torus"}
    soup = life.soup(20, 12, 0.3, **options)
    frames = life.trajectory(soup, 3, **options)
    assert life.Animation(frames, rule=options["rule"]).to_gif() == life.animate(soup, 4).to_gif()


def test_jupyter_gets_the_gif():
    animation = life.animate(life.Pattern("blinker"), 2, box=(-2, -2, 4, 4))
    content = re.fullmatch(r'<img src="data:image/gif;base64,(.*?)".*>', animation._repr_html_())
    assert base64.b64decode(content[1]) == animation.to_gif()
