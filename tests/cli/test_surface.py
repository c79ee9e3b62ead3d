"""The headers, the Python API, the flags and the routes may grow, but never shrink or change."""

import re
from collections import Counter

from surface import cpp_declarations, recorded, surface, with_earlier_forms


def test_all_that_was_recorded_is_still_there(gladder):
    assert {item.split()[0] for item in recorded()} == {"c++", "command", "python", "route"}
    assert sorted(set(recorded()) - with_earlier_forms(surface(gladder.program))) == []


def test_only_an_optional_keyword_may_be_added():
    before = "python m | f(a: int, *, b: int=0) -> None"

    def keeps(parameters):
        return before in with_earlier_forms([f"python m | f({parameters}) -> None"])

    assert keeps("a: int, *, b: int=0, c: dict[int, str] | None=None, d: str=''")
    assert "python m | f(a) -> None" in with_earlier_forms(["python m | f(a, *, b: int=0) -> None"])
    assert not keeps("a: int, *, b: int=0, c: int")
    assert not keeps("a: int, c: int=0, *, b: int=0")
    assert not keeps("a: int, *, b: int=1, c: int=0")


def test_a_function_gains_no_overload(gladder):
    def overloads(items):
        found = (re.fullmatch(r"(c\+\+ .*?(\w*) \|) [^(]*?(\w+)\(.*", item) for item in items)
        # Nobody can take the address of a constructor, or of an operator by its plain name.
        return Counter((m[1], m[3]) for m in found if m and m[2] != m[3] and "operator" not in m[0])

    before, now = overloads(recorded()), overloads(surface(gladder.program))
    assert [name for name, count in before.items() if now[name] > count] == []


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
