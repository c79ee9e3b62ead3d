"""Decodes what `life render` and `life run --series` write, and compares it with the cells."""

import base64
import json
import re
import zlib
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw, ImageSequence

SVG = "{http://www.w3.org/2000/svg}"
WHITE = (255, 255, 255)


def cells_of(gladder, *arguments):
    lines = gladder("life", "run", *arguments, "--format", "life106").lines
    return {tuple(map(int, line.split())) for line in lines if not line.startswith("#")}


def render(gladder, *arguments, name="picture.png"):
    gladder("life", "render", *arguments, "-o", name)
    return Image.open(gladder.folder / name)


def inked(picture, paper=WHITE):
    pixels = enumerate(picture.convert("RGB").getdata())
    return {(at % picture.width, at // picture.width) for at, pixel in pixels if pixel != paper}


def test_png_shows_the_window_at_its_scale(gladder):
    picture = render(gladder, "acorn", "-g", 300, "--window=-7,-5,45,37", "--scale", 3)
    cells = cells_of(gladder, "acorn", "-g", 300)
    assert picture.size == (135, 111)
    assert inked(picture) == {
        (x, y) for x in range(135) for y in range(111) if (x // 3 - 7, y // 3 - 5) in cells
    }
    assert inked(picture)


@pytest.mark.parametrize("side", [2, 4, 16])
def test_small_blocks_show_exactly_where_cells_are(gladder, side):
    window = "--window=-101,-77,256,256"
    picture = render(gladder, "acorn", "-g", 2000, window, "--scale", f"1/{side}")
    places = [(x + 101, y + 77) for x, y in cells_of(gladder, "acorn", "-g", 2000)]
    assert inked(picture) == {
        (x // side, y // side) for x, y in places if 0 <= x < 256 and 0 <= y < 256
    }


def test_denser_blocks_are_darker(gladder):
    picture = render(gladder, "2o2o3o$2o2o!", "--window=2,0,8,2", "--scale", "1/2")
    full, half, quarter, empty = picture.convert("L").getdata()
    assert full < half < quarter < empty


def test_a_vast_pattern_is_a_small_picture(gladder):
    picture = render(gladder, "gosper-gun", "-g", "4e30", "--size", 200)
    stream = inked(picture)
    assert 100 <= picture.width <= 200
    assert all(abs(x - y) <= 1 for x, y in stream)
    assert len({x for x, _ in stream}) >= picture.width - 1


def test_svg_has_the_cells(gladder):
    svg = gladder("life", "render", "pulsar", "--window=0,0,13,13", "-o", "-", "--format", "svg")
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", ElementTree.fromstring(svg.out)[1].get("d"))
    drawn = {(int(x) + at, int(y)) for x, y, length in runs for at in range(int(length))}
    assert drawn == cells_of(gladder, "pulsar", "-g", 0)


def test_gif_has_a_frame_for_each_step(gladder):
    options = ["--frames", 4, "--every", 3, "--delay", 120, "--window=0,0,8,8", "--scale", 1]
    movie = render(gladder, "glider", *options, name="glider.gif")
    assert (movie.info["duration"], movie.info["loop"]) == (120, 0)
    assert [inked(frame) for frame in ImageSequence.Iterator(movie)] == [
        cells_of(gladder, "glider", "-g", generation) for generation in (0, 3, 6, 9)
    ]


def test_grid_and_the_rule_s_own_colours(gladder):
    gladder.write(
        "Inks.rule",
        "@RULE Inks\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
        "@COLORS\n0 1 2 3\n1 250 0 0\n2 0 0 250\n",
    )
    gladder.write("inks.rle", "x = 3, y = 1, rule = Inks\nA.B!")
    picture = render(gladder, "inks.rle", "--window=0,0,3,1", "--scale", 4, "--grid").convert("RGB")
    inks = [picture.getpixel((x, 2)) for x in (2, 6, 10)]
    assert inks == [(250, 0, 0), (1, 2, 3), (0, 0, 250)]
    lines = {picture.getpixel((x, 2)) for x in (0, 4, 8, 12)}
    assert len(lines) == 1
    assert lines.isdisjoint(inks)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "a.jpg"], "png, svg or gif"),
        (["-o", "a.png", "--scale", "1/3"], "power of two"),
        (["-o", "a.png", "--window", "0,0,0,5"], "width and height"),
        (["-o", "a.png", "--frames", 5], "only a GIF"),
        (["-o", "a.png", "--window", "0,0,1e30,1", "--scale", 1], "smaller window"),
    ],
)
def test_bad_requests_write_nothing(gladder, arguments, message):
    assert message in gladder.error("life", "render", "glider", *arguments)
    assert not list(gladder.folder.iterdir())


def test_series_as_csv_and_as_a_plot(gladder):
    run = ["life", "run", "diehard", "-g", 130, "--every", 20]
    figures = [(row["generation"], row["population"]) for row in gladder(*run, "--json").json_lines]
    csv = gladder(*run, "--series", "-").lines
    assert csv == ["generation,population", *map(",".join, figures)]

    assert gladder(*run, "--series", "plot.svg").out == ""
    line = ElementTree.parse(gladder.folder / "plot.svg").find(f"{SVG}polyline")
    heights = [-float(point.split(",")[1]) for point in line.get("points").split()]
    shares = [(height - min(heights)) / (max(heights) - min(heights)) for height in heights]
    populations = [int(population) for _, population in figures]
    assert shares == pytest.approx([count / max(populations) for count in populations], abs=0.01)
    assert "--every" in gladder.error("life", "run", "glider", "--series", "a.csv")


def rule_90(rows, middle):
    """Pascal's triangle modulo 2."""
    return {(middle - y + 2 * k, y) for y in range(rows) for k in range(y + 1) if k & y == k}


def test_a_row_is_drawn_in_space_and_time(gladder):
    picture = render(gladder, "o!", "--rule", "W90:T41,1", "-g", 15, "--scale", 1)
    assert picture.size == (41, 16)
    assert inked(picture) == rule_90(16, 20)
    # On one row, B1/S1 is rule 90 too.
    asked = ("o!", "--rule", "B1/S1:P41,1", "-g", 15, "--scale", 1, "--space-time")
    assert inked(render(gladder, *asked)) == rule_90(16, 20)
    assert "one row" in gladder.error("life", "render", "glider", "--space-time", "-o", "a.png")


def test_a_gif_shows_the_diagram_growing(gladder):
    job = ("o!", "--rule", "W90:T41,1", "--frames", 3, "--every", 4, "--scale", 1)
    frames = ImageSequence.Iterator(render(gladder, *job, name="growing.gif"))
    assert [inked(frame) for frame in frames] == [rule_90(rows, 20) for rows in (1, 5, 9)]


def test_the_envelope_is_tinted_under_the_cells(gladder):
    picture = render(gladder, "glider", "-g", 6, "--envelope", "--window=0,0,9,9", "--scale", 1)
    phases = [cells_of(gladder, "glider", "-g", time) for time in range(7)]
    colours = {place: picture.convert("RGB").getpixel(place) for place in inked(picture)}
    assert colours.keys() == set().union(*phases)
    ink = min(colours.values())
    assert {place for place, colour in colours.items() if colour == ink} == phases[-1]


def test_each_period_has_a_colour_and_a_key(gladder):
    both = "2o3b3o$2o!"
    picture = render(gladder, both, "--periods", "--window=0,-1,8,3", "--scale", 1)
    cells = picture.convert("RGB").crop((0, 0, 8, 3))
    stator, rotor = cells.getpixel((0, 1)), cells.getpixel((6, 0))
    assert sorted(cells.getcolors()) == [(4, rotor), (5, stator), (15, WHITE)]
    key = picture.convert("RGB").crop((0, 3, *picture.size))
    assert {colour for _, colour in key.getcolors()} == {WHITE, stator, rotor}
    svg = gladder("life", "render", both, "--periods", "-o", "-", "--format", "svg").out
    assert len(ElementTree.fromstring(svg).find(f"{SVG}g")) == 3


def test_a_shrunk_picture_has_room_for_an_envelope(gladder):
    options = ["r-pentomino", "-g", 200, "--window=-64,-64,128,128", "--scale", "1/2"]
    assert inked(render(gladder, *options)) < inked(render(gladder, *options, "--envelope"))


@pytest.mark.parametrize(
    ("pattern", "option", "message"),
    [("glider", "--periods", "is a spaceship"), ("diehard", "--envelope", "does not recur")],
)
def test_overlays_need_a_period(gladder, pattern, option, message):
    assert message in gladder("life", "render", pattern, option, "-o", "a.png", status=2).err


def film_in(page):
    """The header of what a page replays."""
    packed = re.search(r'<script id="film"[^>]*>([^<]*)<', page.read_text())[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)).split(b"\n")[0])


@pytest.mark.parametrize(
    ("arguments", "frames", "loop"),
    [
        (["pentadecathlon"], 15, (0, 0, 0)),
        (["copperhead"], 10, (0, 0, -1)),
        (["diehard"], 131, (130, 0, 0)),
        (["glider", "--rule", "B3/S23:T300,300"], 1200, (0, 0, 0)),
        (["gosper-gun", "-g", 120, "--window=0,0,36,20", "--frames", 200], 30, (0, 0, 0)),
        (["r-pentomino", "--frames", 50], 50, None),
    ],
)
def test_a_page_loops_where_the_run_does(gladder, arguments, frames, loop):
    gladder("life", "render", *arguments, "-o", "page.html")
    film = film_in(gladder.folder / "page.html")
    found = film["loop"] and tuple(int(film["loop"][name]) for name in ("start", "dx", "dy"))
    assert (len(film["frames"]), found) == (frames, loop)


def test_a_page_stays_under_a_megabyte(gladder):
    result = gladder("life", "render", "soup:700x700", "-o", "page.html")
    page = gladder.folder / "page.html"
    assert 800_000 < page.stat().st_size < 1_000_000
    assert f"{len(film_in(page)['frames'])} frames fit" in result.err


def test_hexagons_touch_their_six_neighbours_alone(gladder):
    def touch(cells):
        picture = render(gladder, cells, "--rule", "B2/S34H", "--hexagons", "--scale", 12)
        ink = picture.convert("L").point(lambda grey: 255 * (grey < 128))
        ImageDraw.floodfill(ink, min(inked(ink, (0, 0, 0))), 0)
        return ink.getbbox() is None

    assert [touch(cells) for cells in ("2o!", "o$o!", "o$bo!", "bo$o!")] == [True] * 3 + [False]
