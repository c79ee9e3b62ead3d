"""The headers, the Python API, the flags and the routes may grow, but never shrink or change."""

from surface import cpp_declarations, recorded, surface


def test_all_that_was_recorded_is_still_there(gladder):
    assert {item.split()[0] for item in recorded()} == {"c++", "command", "python", "route"}
    assert sorted(set(recorded()) - set(surface(gladder.program))) == []


def test_declarations_are_read_without_bodies_or_private_parts():
    header = """namespace n { enum class E { a, b, }; struct S { int x = {}; };
        class C { int hidden; public: C(S s = {}) : hidden(1) { if (s.x) {} } int f() const;
        private: void g(); }; }"""
    assert list(cpp_declarations(header)) == [
        " | namespace n",
        "n | enum class E",
        "n::E | a",
        "n::E | b",
        "n::S | field 1: int x = {}",
        "n::C | C(S s = {})",
        "n::C | int f() const",
    ]
