#!/usr/bin/env python3
"""Writes the faceted scenery of Sky Isles into a folder, as PLY files with vertex colors.

    examples/tools/make_scenery.py examples/sky_isles/models

An isle's lawn is level at y = 0 and at least 1 m in radius. A tree stands on its origin.
"""

import argparse
import math
import random
import struct
from collections.abc import Sequence
from pathlib import Path

from make_figure import Vec, add, cross, unit

Ring = list[Vec]

LAWN, TURF, SOIL, STONE = (112, 168, 72), (84, 136, 60), (140, 102, 72), (122, 112, 116)
BARK, LEAVES, NEEDLES = (104, 72, 50), (96, 160, 66), (52, 116, 78)


class Model:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.corners: list[bytes] = []

    def face(self, a: Vec, b: Vec, c: Vec, color: Vec, mottle: float = 0.07) -> None:
        normal = unit(cross(add(b, a, -1), add(c, a, -1)))
        shade = 1 + self.chance.uniform(-mottle, mottle)
        tint = [min(255, round(part * shade)) for part in color]
        self.corners += [struct.pack("<6f3B", *corner, *normal, *tint) for corner in (a, b, c)]

    def ring(self, center: Vec, radius: float, sides: int, rough: float = 0, bumps: float = 0) -> Ring:
        """Counterclockwise from above. It is never narrower than `radius`."""
        points = []
        for side in range(sides):
            angle = side * math.tau / sides
            reach = radius * (1 + self.chance.uniform(0, rough))
            rise = self.chance.uniform(-bumps, bumps)
            points.append(add(center, (reach * math.cos(angle), rise, -reach * math.sin(angle))))
        return points

    def band(self, upper: Ring, lower: Ring, color: Vec, mottle: float = 0.07) -> None:
        for side in range(len(upper)):
            self.face(upper[side - 1], lower[side - 1], lower[side], color, mottle)
            self.face(upper[side - 1], lower[side], upper[side], color, mottle)

    def cap(self, tip: Vec, ring: Sequence[Vec], color: Vec, mottle: float = 0.07) -> None:
        """It faces up. Reverse the ring for one that faces down."""
        for side in range(len(ring)):
            self.face(tip, ring[side - 1], ring[side], color, mottle)

    def ball(self, center: Vec, radius: float, color: Vec) -> None:
        rings = [
            self.ring(add(center, (0, height, 0), radius), width * radius, 7, 0.15, radius * 0.08)
            for height, width in ((0.62, 0.62), (0.05, 0.92), (-0.5, 0.7))
        ]
        self.cap(add(center, (0, 0.9, 0), radius), rings[0], color)
        self.band(rings[0], rings[1], color)
        self.band(rings[1], rings[2], color)
        self.cap(add(center, (0, -0.75, 0), radius), rings[2][::-1], color)

    def trunk(self, height: float) -> None:
        self.band(self.ring((0, height, 0), 0.14, 6), self.ring((0, 0, 0), 0.26, 6, 0.2), BARK)

    def save(self, path: Path) -> None:
        faces = len(self.corners) // 3
        header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(self.corners)}"]
        header += [f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")]
        header += [f"property uchar {name}" for name in ("red", "green", "blue")]
        header += [f"element face {faces}", "property list uchar int vertex_indices", "end_header\n"]
        indices = [struct.pack("<B3i", 3, 3 * face, 3 * face + 1, 3 * face + 2) for face in range(faces)]
        path.write_bytes("\n".join(header).encode() + b"".join(self.corners + indices))


def isle() -> Model:
    model, sides = Model(3), 20
    lawn = [model.ring((0, 0, 0), radius, sides, rough) for radius, rough in ((0.3, 0.5), (0.62, 0.3))]
    edge = model.ring((0, 0, 0), 1.015, sides, 0.06)
    model.cap((0, 0, 0), lawn[0], LAWN, 0.025)
    model.band(lawn[0], lawn[1], LAWN, 0.025)
    model.band(lawn[1], edge, LAWN, 0.025)

    above = [(x * 1.02, -0.05, z * 1.02) for x, _, z in edge]
    model.band(edge, above, TURF)
    strata = ((0.17, 0.92, SOIL), (0.36, 0.76, SOIL), (0.6, 0.52, STONE), (0.86, 0.24, STONE))
    for depth, radius, color in strata:
        below = model.ring((0, -depth, 0), radius, sides, 0.16, 0.045)
        model.band(above, below, color, 0.12)
        above = below
    model.cap((0.05, -1.15, 0), above[::-1], STONE, 0.12)
    return model


def oak() -> Model:
    model = Model(5)
    model.trunk(2.4)
    for center, radius in (((0, 3.2, 0), 1.35), ((0.9, 2.6, 0.3), 0.9), ((-0.8, 2.7, -0.4), 0.95)):
        model.ball(center, radius, LEAVES)
    return model


def fir() -> Model:
    model = Model(8)
    model.trunk(1.4)
    for height, radius in ((1.1, 1.3), (2.0, 1.0), (2.9, 0.7)):
        hem = model.ring((0, height, 0), radius, 8, 0.15, 0.08)
        model.cap((0, height + 1.6, 0), hem, NEEDLES)
        model.cap((0, height + 0.2, 0), hem[::-1], NEEDLES)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for make in (isle, oak, fir):
        make().save(folder / f"{make.__name__}.ply")


if __name__ == "__main__":
    main()
