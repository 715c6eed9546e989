#!/usr/bin/env python3
"""Finds initialisers that g++ compiles wrongly, so that an exception would destroy an object twice.

In `Scene{.fractal = read()}`, g++ may arm a cleanup for the finished member `view`, and leave those of its own members
armed too. Versions 12 and 16 both do. This reads the compiler's GIMPLE for each unit of the program, and reports such
pairs that are armed during a call that may throw. The cure is to make that call outside the initialiser.
"""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

LOCATION = re.compile(r"\[([^\] ]+:\d+):\d+[^\]]*\] ")
FLAG_SET = re.compile(r"(D\.\d+) = ([01]);")
FLAG_TEST = re.compile(r"if \((D\.\d+) != 0\)")
ADDRESS = re.compile(r"(_\d+) = &(.*);")
DESTRUCTION = re.compile(r".*::~.* \(&?(.*)\);")
# The standard library's functions, and constructors that copy or give defaults, are taken to fail only when memory runs out.
CALL = re.compile(r"(?:.* = )?((?:mandelscope|nlohmann|toml)::.*?) \(.*\);")
COPY_OR_DEFAULT = re.compile(r".*::(\w+)::\1 \([^,]*(,[^,]*)?\);")

# It must be reported, or else the compiler's output has changed and the search would find nothing.
KNOWN_CASE = """namespace mandelscope {
struct Part { Part(); ~Part(); };
struct Pair { Part a, b; };
struct Inner { Pair pair{Part(), {}}; Part part; };
struct Middle { Inner inner; Part part; int number; };
struct Outer { Middle middle; Part last; };
Part read();
void use() { Outer outer{.last = read()}; }
}"""


class Cleanup(NamedTuple):
    target: str
    calls: list[str]  # those that are made while it is armed


def findings_in(gimple: Iterable[str]) -> Iterator[str]:
    armed: dict[str, list[str]] = {}
    calls_under: dict[str, list[str]] = {}
    addresses: dict[str, str] = {}
    nested: list[Cleanup] = []  # from the innermost outwards
    flag = None
    for line in gimple:
        statement = LOCATION.sub("", line).strip()
        if not line.startswith(" "):
            armed.clear()
        elif statement == "try":
            nested.clear()
        elif statement == "}":
            flag = None  # it guarded no destructor, but the deallocation of a new-expression
        elif match := FLAG_SET.fullmatch(statement):
            if match[2] == "1":
                armed[match[1]] = calls_under[match[1]] = []
            else:
                armed.pop(match[1], None)
        elif match := FLAG_TEST.match(statement):
            flag = match[1]
        elif match := ADDRESS.fullmatch(statement):
            addresses[match[1]] = match[2]
        elif flag and (match := DESTRUCTION.fullmatch(statement)):
            target = addresses.get(match[1], match[1])
            for whole in nested:
                if whole.calls and target.startswith((whole.target + ".", whole.target + "[")):
                    yield f"{whole.calls[0]} may throw, and then {whole.target.split('.')[-1]} is destroyed twice"
            nested.append(Cleanup(target, calls_under.get(flag, [])))
            armed.pop(flag, None)
            flag = None
        elif (match := CALL.match(statement)) and "::~" not in match[1] and not COPY_OR_DEFAULT.fullmatch(statement):
            place = LOCATION.search(line)
            for calls in armed.values():
                calls.append(f"{place[1] if place else ''}: {match[1]}")


def findings_of(arguments: list[str], text: str = "") -> set[str]:
    command = ["g++", "-w", "-Wno-psabi", "-S", "-o", os.devnull, "-fdump-tree-gimple-lineno=stdout", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace") as compiler:
        assert compiler.stdin and compiler.stdout
        compiler.stdin.write(text)
        compiler.stdin.close()
        findings = set(findings_in(compiler.stdout))
    return findings if compiler.returncode == 0 else {f"{arguments[-1]} does not compile"}


def arguments_of(entry: dict[str, str]) -> list[str]:
    words = shlex.split(entry["command"])
    kept = [word for before, word in zip(words, words[1:])
            if before == "-isystem" or word.startswith(("-D", "-I", "-isystem", "-std="))]
    return [*kept, entry["file"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="a configured build, with its target glad built")
    parser.add_argument("pattern", nargs="?", default="", help="take only the units whose paths hold this")
    options = parser.parse_args()
    if not any("read may throw" in each for each in findings_of(["-std=c++20", "-x", "c++", "-"], KNOWN_CASE)):
        sys.exit("the known case was not found: either this g++ is mended, or its GIMPLE reads differently")
    entries = json.loads((options.build / "compile_commands.json").read_text())
    units = [arguments_of(entry) for entry in entries
             if "/ms_" in entry["command"] and "/embedded_" not in entry["file"] and options.pattern in entry["file"]]
    if not units:
        sys.exit(f"{options.build} has no such units")
    with ProcessPoolExecutor() as pool:
        findings = sorted(set[str]().union(*pool.map(findings_of, units)))
    for finding in findings:
        print(finding)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
