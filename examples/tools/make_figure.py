#!/usr/bin/env python3
"""Writes a rigged adventurer as a GLB file: 1.8 m tall, feet at the origin, facing -Z.

    examples/tools/make_figure.py examples/sky_isles/models/figure.glb

Its clips are Idle, Walk, Run, Jump, Wave and Cheer. The hips travel in Walk and Run, for root motion.
"""

import argparse
import json
import math
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]
Weights = dict[str, float]

# Vectors and rotations


def add(a: Vec, b: Vec, times: float = 1) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(v: Vec) -> Vec:
    return add((0, 0, 0), v, 1 / math.hypot(*v))


def multiply(a: Quat, b: Quat) -> Quat:
    axis = add(add(cross(a[:3], b[:3]), a[:3], b[3]), b[:3], a[3])
    return (*axis, a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2])


def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


def turn(q: Quat, v: Vec) -> Vec:
    return multiply(multiply(q, (*v, 0)), inverse(q))[:3]


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Quat:
    """In degrees, the pitch first. Pitch swings a hanging limb forward, and roll swings it toward +X."""
    x, y, z = (math.radians(angle) / 2 for angle in (pitch, yaw, roll))
    tilt = multiply((0, 0, math.sin(z), math.cos(z)), (math.sin(x), 0, 0, math.cos(x)))
    return multiply((0, math.sin(y), 0, math.cos(y)), tilt)


# The skeleton. No bone is turned at rest.

SIDES = {"Left": -1, "Right": 1}
HIP, KNEE, ANKLE = 0.84, 0.47, 0.10
STANCE = 0.095  # from the middle to a leg
HEEL, TOE = 0.07, -0.15  # along Z, from the ankle

BONES: dict[str, tuple[str, Vec]] = {
    "Hips": ("", (0, 0.88, 0)),
    "Spine": ("Hips", (0, 0.98, 0)),
    "Chest": ("Spine", (0, 1.13, 0)),
    "Neck": ("Chest", (0, 1.31, 0)),
    "Head": ("Neck", (0, 1.38, 0)),
}
for _side, _x in SIDES.items():
    BONES |= {
        f"{_side}UpperArm": ("Chest", (_x * 0.195, 1.25, 0)),
        f"{_side}LowerArm": (f"{_side}UpperArm", (_x * 0.255, 1.03, 0.01)),
        f"{_side}Hand": (f"{_side}LowerArm", (_x * 0.295, 0.83, 0)),
        f"{_side}UpperLeg": ("Hips", (_x * STANCE, HIP, 0)),
        f"{_side}LowerLeg": (f"{_side}UpperLeg", (_x * STANCE, KNEE, 0)),
        f"{_side}Foot": (f"{_side}LowerLeg", (_x * STANCE, ANKLE, 0)),
    }


def rest_position(bone: str) -> Vec:
    parent, place = BONES[bone]
    return add(place, BONES[parent][1], -1) if parent else place


# The body. Each material costs a draw call, so the small things share one and have vertex colors.

MATERIALS = {"Skin": "f2b98f", "Tunic": "2f9c95", "Gear": "ffffff"}
LEATHER, BOOTS, TROUSERS, HAIR = "9a6238", "6b4028", "e3d3ae", "7a3b1e"
SCARF, HAT, BRASS, INK, WHITE, BLUSH = "e2483d", "c99a58", "f2c14e", "2a1c22", "ffffff", "ee907c"


@dataclass
class Ring:
    center: Vec
    width: float  # half of it, as is the depth
    depth: float
    weights: Weights


@dataclass
class Part:
    positions: list[Vec] = field(default_factory=list)
    colors: list[str] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def add_vertex(self, position: Vec, color: str, weights: Weights) -> int:
        self.positions.append(position)
        self.colors.append(color)
        self.weights.append(weights)
        return len(self.positions) - 1

    def normals(self) -> list[Vec]:
        sums: list[Vec] = [(0, 0, 0)] * len(self.positions)
        for triangle in self.triangles:
            a, b, c = (self.positions[corner] for corner in triangle)
            for corner in triangle:
                sums[corner] = add(sums[corner], cross(add(b, a, -1), add(c, a, -1)))
        return [unit(each) for each in sums]


class Body:
    def __init__(self) -> None:
        self.parts = {name: Part() for name in MATERIALS}

    def loft(self, paint: str, rings: Sequence[Ring], sides: int = 10, tilt: Quat = (0, 0, 0, 1)) -> None:
        """A surface through rings that run upward on its outside. `paint` is a material or a color."""
        part, color = (self.parts[paint], WHITE) if paint in MATERIALS else (self.parts["Gear"], paint)
        rows = []
        for ring in rings:
            row = []
            for step in range(sides if ring.width else 1):
                angle = math.tau * step / sides
                out = turn(tilt, (ring.width * math.sin(angle), 0, ring.depth * math.cos(angle)))
                row.append(part.add_vertex(add(ring.center, out), color, ring.weights))
            rows.append(row if ring.width else row * sides)
        for low, high in zip(rows, rows[1:]):
            for i in range(sides):
                halves = [(low[i - 1], low[i], high[i]), (low[i - 1], high[i], high[i - 1])]
                part.triangles += [half for half in halves if len(set(half)) == 3]

    def lathe(
        self, paint: str, bone: str, base: Vec, profile: Iterable[Vec], sides: int, tilt: Quat = (0, 0, 0, 1)
    ) -> None:
        """A rigid thing, from the height, width and depth of each ring."""
        rings = [
            Ring(add(base, turn(tilt, (0, y, 0))), width, depth, {bone: 1}) for y, width, depth in profile
        ]
        self.loft(paint, rings, sides, tilt)

    def ball(
        self, paint: str, bone: str, center: Vec, size: Vec, sides: int = 6, tilt: Quat = (0, 0, 0, 1)
    ) -> None:
        rows = sides // 2 + 1
        angles = [math.pi * row / rows for row in range(1, rows)]
        profile = [(-size[1] * math.cos(a), size[0] * math.sin(a), size[2] * math.sin(a)) for a in angles]
        self.lathe(paint, bone, center, [(-size[1], 0, 0), *profile, (size[1], 0, 0)], sides, tilt)


def between(lower: str, upper: str, share: float) -> Weights:
    return {lower: 1 - share, upper: share}


def add_torso(body: Body) -> None:
    rings = [
        (0.80, 0.0, 0.0, {"Hips": 1.0}),
        (0.745, 0.205, 0.165, {"Hips": 1.0}),
        (0.76, 0.215, 0.175, {"Hips": 1.0}),
        (0.87, 0.185, 0.142, {"Hips": 1.0}),
        (0.95, 0.155, 0.118, between("Hips", "Spine", 0.3)),
        (1.04, 0.165, 0.128, between("Spine", "Chest", 0.1)),
        (1.14, 0.182, 0.138, between("Spine", "Chest", 0.65)),
        (1.24, 0.185, 0.122, {"Chest": 1.0}),
        (1.30, 0.14, 0.09, {"Chest": 1.0}),
        (1.33, 0.0, 0.0, {"Chest": 1.0}),
    ]
    tunic = body.parts["Tunic"]
    body.loft("Tunic", [Ring((0, y, 0), width, depth, weights) for y, width, depth, weights in rings], 12)
    for i, (x, y, _) in enumerate(tunic.positions):  # the hem goes with the legs
        if y < 0.79:
            right = min(max(0.5 + x * 4, 0), 1)
            tunic.weights[i] = {"Hips": 0.3, "LeftUpperLeg": 0.7 * (1 - right), "RightUpperLeg": 0.7 * right}

    belt = [(0.905, 0.165, 0.125), (0.91, 0.182, 0.141), (0.965, 0.17, 0.133), (0.972, 0.15, 0.11)]
    body.lathe(BOOTS, "Hips", (0, 0, 0), belt, 12)
    body.ball(BRASS, "Hips", (0, 0.938, -0.137), (0.042, 0.038, 0.016), 8)
    body.ball(LEATHER, "Hips", (0.15, 0.875, -0.1), (0.052, 0.058, 0.04), 6, rotation(yaw=-45))
    for y, z, bone in ((1.06, -0.13, "Spine"), (1.14, -0.138, "Chest")):
        body.ball(BRASS, bone, (0, y, z), (0.014, 0.014, 0.01), 4)


def add_scarf_and_pack(body: Body) -> None:
    roll = [(-0.045, 0.09, 0.08), (-0.025, 0.135, 0.125), (0.02, 0.125, 0.118), (0.045, 0.07, 0.07)]
    body.lathe(SCARF, "Neck", (0, 1.325, -0.005), roll, 10, rotation(-10))
    tip = [(-0.12, 0.0, 0.0), (-0.04, 0.058, 0.02), (0.03, 0.095, 0.03)]
    body.lathe(SCARF, "Chest", (0, 1.275, -0.105), tip, 6, rotation(20))

    pack = [(0.0, 0.0, 0.0), (0.005, 0.115, 0.06), (0.06, 0.15, 0.09), (0.21, 0.14, 0.082), (0.27, 0.0, 0.0)]
    body.lathe(LEATHER, "Chest", (0, 0.98, 0.185), pack, 8)
    flap = [(0.15, 0.15, 0.092), (0.23, 0.148, 0.09), (0.275, 0.09, 0.05), (0.28, 0.0, 0.0)]
    body.lathe(BOOTS, "Chest", (0, 0.98, 0.185), flap, 8)
    body.ball(BRASS, "Chest", (0, 1.135, 0.277), (0.02, 0.026, 0.012), 4)
    bed = [(-0.19, 0.0, 0.0), (-0.185, 0.055, 0.055), (-0.15, 0.06, 0.06)]
    bed += [(-y, width, depth) for y, width, depth in reversed(bed)]
    body.lathe(TROUSERS, "Chest", (0, 1.295, 0.205), bed, 8, rotation(roll=90))
    for x in SIDES.values():
        strap = [(-0.02, 0.09, 0.09), (-0.018, 0.134, 0.14), (0.018, 0.134, 0.14), (0.02, 0.09, 0.09)]
        body.lathe(LEATHER, "Chest", (x * 0.115, 1.185, 0.012), strap, 10, rotation(roll=90))


def add_head(body: Body) -> None:
    neck = [Ring((0, 1.3, 0), 0.055, 0.055, {"Chest": 1}), Ring((0, 1.35, 0), 0.05, 0.05, {"Neck": 1})]
    body.loft("Skin", [*neck, Ring((0, 1.41, 0), 0.055, 0.055, {"Head": 1})], 6)
    body.ball("Skin", "Head", (0, 1.52, -0.01), (0.175, 0.16, 0.165), 14)
    body.ball("Skin", "Head", (0, 1.485, -0.173), (0.022, 0.018, 0.02))
    body.ball(HAIR, "Head", (0, 1.545, 0.035), (0.186, 0.16, 0.168), 10)
    body.lathe(
        HAIR,
        "Head",
        (0, 1.6, -0.002),
        [(0.0, 0.15, 0.14), (0.012, 0.168, 0.164), (0.08, 0.15, 0.145)],
        10,
        rotation(11),
    )
    for x, z, lean in ((-0.1, -0.12, -35), (-0.03, -0.145, -50), (0.05, -0.14, -55), (0.125, -0.095, 25)):
        body.ball(HAIR, "Head", (x, 1.615, z), (0.036, 0.062, 0.03), 6, rotation(15, 0, lean))
    for x in SIDES.values():
        outward = rotation(yaw=-x * 23)
        body.ball("Skin", "Head", (x * 0.177, 1.5, -0.01), (0.022, 0.038, 0.028))
        body.ball(INK, "Head", (x * 0.066, 1.52, -0.158), (0.02, 0.032, 0.012), 8, outward)
        body.ball(WHITE, "Head", (x * 0.066 + 0.005, 1.533, -0.168), (0.007, 0.009, 0.005), 4, outward)
        body.ball(BLUSH, "Head", (x * 0.104, 1.47, -0.127), (0.028, 0.018, 0.01), 6, rotation(-18, -x * 40))
    smile = [(-0.042, 1.459, -0.153, 0.0), (-0.028, 1.447, -0.152, 0.006), (0.0, 1.44, -0.152, 0.009)]
    smile += [(-x, y, z, size) for x, y, z, size in reversed(smile[:2])]
    body.loft(
        INK, [Ring((x, y, z), size, size, {"Head": 1}) for x, y, z, size in smile], 4, rotation(roll=-90)
    )


def add_hat(body: Body) -> None:
    base, tilt = (0, 1.645, 0.015), rotation(11, 0, -4)
    brim = [
        (0.0, 0.13, 0.13),
        (-0.004, 0.2, 0.21),
        (0.008, 0.262, 0.275),
        (0.02, 0.258, 0.27),
        (0.014, 0.14, 0.14),
    ]
    body.lathe(HAT, "Head", base, brim, 14, tilt)
    crown = [(0.01, 0.162, 0.168), (0.11, 0.14, 0.146), (0.148, 0.1, 0.11), (0.14, 0.0, 0.0)]
    body.lathe(HAT, "Head", base, crown, 12, tilt)
    body.lathe(
        SCARF, "Head", base, [(0.012, 0.169, 0.175), (0.056, 0.159, 0.165), (0.06, 0.14, 0.14)], 12, tilt
    )
    body.ball(WHITE, "Head", (-0.17, 1.735, 0.085), (0.01, 0.1, 0.032), 6, rotation(48, 0, 14))


def add_arm(body: Body, side: str, x: int) -> None:
    upper, lower, hand = (side + bone for bone in ("UpperArm", "LowerArm", "Hand"))

    def ring(out: float, y: float, radius: float, weights: Weights) -> Ring:
        return Ring((x * out, y, 0.005), radius, radius, weights)

    tilt = rotation(roll=x * 14)
    sleeve = [
        ring(0.238, 1.1, 0.04, {upper: 1}),
        ring(0.241, 1.085, 0.07, {upper: 1}),
        ring(0.213, 1.185, 0.07, {upper: 1}),
        ring(0.192, 1.25, 0.07, between(upper, "Chest", 0.2)),
        ring(0.172, 1.293, 0.048, between(upper, "Chest", 0.55)),
        ring(0.16, 1.305, 0, between(upper, "Chest", 0.8)),
    ]
    body.loft("Tunic", sleeve, 8, tilt)
    arm = [
        ring(0.298, 0.815, 0.036, between(lower, hand, 0.4)),
        ring(0.266, 0.975, 0.048, between(lower, upper, 0.1)),
        ring(0.255, 1.03, 0.047, between(lower, upper, 0.5)),
        ring(0.236, 1.1, 0.05, {upper: 1}),
    ]
    body.loft("Skin", arm, 8, tilt)
    cuff = [(0.0, 0.034, 0.034), (0.005, 0.048, 0.048), (0.075, 0.057, 0.057), (0.08, 0.04, 0.04)]
    body.lathe(LEATHER, lower, (x * 0.292, 0.845, 0.005), cuff, 8, tilt)
    body.ball("Skin", hand, (x * 0.303, 0.78, 0), (0.042, 0.07, 0.056), 8, rotation(roll=x * 6))
    body.ball("Skin", hand, (x * 0.288, 0.795, -0.052), (0.02, 0.038, 0.02), 6, rotation(40))


def add_leg(body: Body, side: str, x: int) -> None:
    upper, lower, foot = (side + bone for bone in ("UpperLeg", "LowerLeg", "Foot"))

    def ring(y: float, radius: float, weights: Weights) -> Ring:
        return Ring((x * STANCE, y, 0), radius, radius, weights)

    trousers = [
        ring(0.34, 0.058, {lower: 1}),
        ring(0.41, 0.073, between(lower, upper, 0.12)),
        ring(KNEE, 0.075, between(lower, upper, 0.5)),
        ring(0.54, 0.08, between(lower, upper, 0.9)),
        ring(0.72, 0.089, {upper: 1}),
        ring(0.86, 0.07, between(upper, "Hips", 0.5)),
    ]
    body.loft(TROUSERS, trousers, 8)
    shaft = [
        ring(0.06, 0.064, {foot: 1}),
        ring(0.14, 0.057, between(foot, lower, 0.7)),
        ring(0.3, 0.068, {lower: 1}),
    ]
    body.loft(BOOTS, shaft, 8)
    cuff = [(0.28, 0.062, 0.062), (0.285, 0.079, 0.079), (0.355, 0.086, 0.086), (0.36, 0.055, 0.055)]
    body.lathe(LEATHER, lower, (x * STANCE, 0, 0), cuff, 8)
    shoe = [
        (0.0, 0.0, 0.0),
        (0.0, 0.066, 0.125),
        (0.025, 0.074, 0.134),
        (0.075, 0.066, 0.12),
        (0.115, 0.0, 0.0),
    ]
    body.lathe(BOOTS, foot, (x * STANCE, 0, -0.048), shoe, 10)


def make_body() -> Body:
    body = Body()
    for add_piece in (add_torso, add_scarf_and_pack, add_head, add_hat):
        add_piece(body)
    for side, x in SIDES.items():
        add_arm(body, side, x)
        add_leg(body, side, x)
    return body


# The clips. Each is a function of its phase, from 0 to 1.


class Pose:
    def __init__(self, shift: Vec, hips: Quat) -> None:
        self.hips = add(rest_position("Hips"), shift)
        self.turns = {bone: rotation() for bone in BONES} | {"Hips": hips}

    def bend(self, back: Vec, head: Vec) -> None:
        """Each is a pitch, a yaw and a roll, which two bones share."""
        for bones, (pitch, yaw, roll) in ((("Spine", "Chest"), back), (("Neck", "Head"), head)):
            self.turns |= {bone: rotation(pitch / 2, yaw / 2, roll / 2) for bone in bones}

    def swing(self, side: str, forward: float, out: float, elbow: float, twist: float = 0) -> None:
        """A twist of 90 makes the elbow bend outward rather than forward."""
        x = SIDES[side]
        about_itself = multiply(rotation(roll=x * 14), rotation(0, -x * twist, -x * 14))
        self.turns[side + "UpperArm"] = multiply(rotation(forward, 0, x * out), about_itself)
        self.turns[side + "LowerArm"] = rotation(elbow)
        self.turns[side + "Hand"] = rotation(elbow / 8)

    def plant(self, side: str, z: float = 0, lift: float = 0, pitch: float = 0, spread: float = 0) -> None:
        """Puts a foot somewhere, rocked onto its heel or its toes, and bends the leg to reach it."""
        x, pivot = SIDES[side], HEEL if pitch > 0 else TOE
        ankle = add((x * (STANCE + spread), lift, z + pivot), turn(rotation(pitch), (0, ANKLE, -pivot)))
        way = add(
            turn(inverse(self.turns["Hips"]), add(ankle, self.hips, -1)), rest_position(side + "UpperLeg"), -1
        )
        half_bend = math.degrees(
            math.acos(min(math.hypot(*way) / (HIP - ANKLE), 1))
        )  # the two are equally long
        forward = math.degrees(math.atan2(-way[2], math.hypot(way[0], way[1])))
        thigh = rotation(forward + half_bend, 0, math.degrees(math.atan2(way[0], -way[1])))
        shin = rotation(-2 * half_bend)
        leg = multiply(self.turns["Hips"], multiply(thigh, shin))
        foot = multiply(inverse(leg), rotation(pitch, -x * 6))
        self.turns |= {side + "UpperLeg": thigh, side + "LowerLeg": shin, side + "Foot": foot}


def cycle(phase: float) -> float:
    return math.cos(math.tau * phase)


def curve(phase: float, *keys: tuple[float, float]) -> float:
    """Eases from each key to the next."""
    for (start, a), (end, b) in zip(keys, keys[1:]):
        if phase <= end:
            return a + (b - a) * (1 - math.cos(math.pi * max(phase - start, 0) / (end - start))) / 2
    return keys[-1][1]


def stride(phase: float, length: float, contact: float, ahead: float) -> float:
    """How far behind the hips a foot is. It lands at phase 0, and stays put on the ground until `contact`."""
    if phase < contact:
        return length * phase - ahead
    u = (phase - contact) / (1 - contact)
    follow_through = min(length * (1 - contact), 1) * u * (1 - u) * (1 - 2 * u)
    return length * contact * (1 - u * u * (3 - 2 * u)) + follow_through - ahead


def stand(pose: Pose) -> Pose:
    for side in SIDES:
        pose.plant(side, spread=0.025)
    return pose


def idle(phase: float) -> Pose:
    breath, sway = cycle(2 * phase), cycle(phase - 0.25)
    pose = Pose((0.014 * sway, -0.006 + 0.003 * breath, 0), rotation(0, 2 * sway, 1.5 * sway))
    pose.bend(
        (1 + 1.5 * breath, 0, -3 * sway), (-1.5 * cycle(2 * phase - 0.1), 11 * cycle(phase - 0.3), 2 * sway)
    )
    for side in SIDES:
        pose.swing(side, -3, 1.5 * cycle(2 * phase - 0.1) - 1, 14 + 2 * breath)
    return stand(pose)


def walk(phase: float) -> Pose:
    length, contact, step = 1.08, 0.58, cycle(phase)
    shift = (-0.016 * cycle(phase - 0.25), -0.017 - 0.015 * cycle(2 * phase - 0.04), -length * phase)
    pose = Pose(shift, rotation(-2, -7 * step, -2.5 * cycle(phase - 0.2)))
    pose.bend((-1, 15 * step, 3.5 * cycle(phase - 0.2)), (3 + 1.5 * cycle(2 * phase - 0.2), -7 * step, 0))
    for side, own in (("Left", phase % 1), ("Right", (phase + 0.5) % 1)):
        pitch = curve(own, (0, 20), (0.12, 0), (0.33, 0), (0.66, -48), (0.98, 20))
        lift = curve(own, (contact, 0), (0.76, 0.05), (1, 0))
        pose.plant(side, shift[2] + stride(own, length, contact, 0.27), lift, pitch)
        pose.swing(side, -27 * cycle(own - 0.03) - 2, -2, 26 - 14 * cycle(own - 0.1))
    return pose


def run(phase: float) -> Pose:
    length, contact, step = 2.4, 0.27, cycle(phase + 0.08)
    shift = (-0.01 * cycle(phase - 0.15), -0.035 - 0.04 * cycle(2 * phase - 0.26), -length * phase)
    pose = Pose(shift, rotation(-10, -9 * step, 0))
    pose.bend(
        (-7 - 2 * cycle(2 * phase - 0.3), 26 * step, 0), (14 + 2 * cycle(2 * phase - 0.4), -15 * step, 0)
    )
    for side, own in (("Left", phase % 1), ("Right", (phase + 0.5) % 1)):
        pitch = curve(own, (0, 6), (0.07, 0), (0.1, 0), (0.44, -95), (0.92, 12), (1, 6))
        lift = curve(own, (contact - 0.02, 0), (0.52, 0.27), (0.76, 0.22), (1.02, 0)) if own > contact else 0
        pose.plant(side, shift[2] + stride(own, length, contact, 0.27), lift, pitch)
        pose.swing(side, -48 * cycle(own + 0.08) - 4, 3, 82 - 16 * cycle(own + 0.04))
    return pose


def arc(phase: float, start: float, end: float) -> float:
    """The height of something thrown, from 0 to 1 and back."""
    u = (phase - start) / (end - start)
    return max(4 * u * (1 - u), 0)


def jump(phase: float) -> Pose:
    """It leaves the ground only a little, since a game lifts the whole figure."""
    crouch = curve(phase, (0, 0.05), (0.13, 1), (0.26, -0.2), (0.7, -0.1), (0.83, 0.9), (1, 0.05))
    air, tuck = 0.2 * arc(phase, 0.24, 0.74), curve(phase, (0.27, 0), (0.5, 1), (0.73, 0))
    pose = Pose((0, air - 0.2 * crouch, 0.07 * crouch), rotation(-20 * crouch))
    pose.bend((-16 * crouch - 5 * tuck, 0, 0), (24 * crouch + 8 * tuck, 0, 0))
    reach = curve(phase, (0, -3), (0.12, -48), (0.33, 70), (0.56, 15), (0.84, 30), (1, -3))
    out = curve(phase, (0.1, 0), (0.33, 35), (0.56, 85), (0.84, 14), (1, 0))
    toes = curve(phase, (0.16, 0), (0.3, -45), (0.62, -25), (0.77, 0))
    for side, x in SIDES.items():
        pose.plant(side, tuck * (0.16 * x - 0.02), air + tuck * (0.18 - 0.04 * x), toes, 0.025)
        pose.swing(side, reach, out, 15 + 25 * tuck + 20 * max(crouch, 0))
    return pose


def wave(phase: float) -> Pose:
    up, flap = curve(phase, (0, 0), (0.18, 1), (0.82, 1), (1, 0)), cycle(4 * phase)
    pose = Pose((-0.025 * up, -0.006, 0), rotation(0, 0, -2 * up))
    pose.bend((2 * up, 0, (9 + flap) * up), (5 * up, 0, 7 * up))
    pose.swing("Left", -3, 4 * up, 14)
    pose.swing("Right", 22 * up - 3, (92 + 6 * flap) * up, 14 + (34 + 26 * flap) * up, 85 * up)
    pose.turns["RightHand"] = multiply(rotation(18 * up * cycle(4 * phase - 0.15)), rotation(yaw=10 * up))
    return stand(pose)


def cheer(phase: float) -> Pose:
    """Two hops, leaning one way and then the other."""
    hop, lean = 2 * phase % 1, cycle(phase - 0.25)
    crouch, air = curve(hop, (0, 1), (0.25, -0.3), (0.72, -0.2), (1, 1)), 0.15 * arc(hop, 0.22, 0.8)
    pose = Pose((0, air - 0.1 * crouch, 0.03 * crouch), rotation(-8 * crouch, 10 * lean))
    pose.bend((5 - 10 * crouch, 0, 8 * lean), (12 - 4 * crouch, 0, 6 * lean))
    toes = curve(hop, (0.08, 0), (0.3, -38), (0.65, -30), (0.88, 0))
    for side in SIDES:
        pose.plant(side, 0.5 * air, 1.4 * air, toes, 0.025 + 0.4 * air)
        pose.swing(side, 18, 106 - 38 * crouch, 30 + 60 * crouch, 85)
    return pose


# Its seconds, and how many steps those are cut into.
CLIPS: dict[str, tuple[Callable[[float], Pose], float, int]] = {
    "Idle": (idle, 4.0, 16),
    "Walk": (walk, 0.9, 28),
    "Run": (run, 0.6, 24),
    "Jump": (jump, 1.0, 26),
    "Wave": (wave, 2.0, 32),
    "Cheer": (cheer, 1.2, 28),
}

# The file

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
Json = dict[str, object]


class Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def store(
        self, code: str, rows: Sequence[Sequence[float]], bounded: bool = False, normalized: bool = False
    ) -> int:
        """Gives the accessor's number. Rounding keeps the last bit of a machine's sine out of the file."""
        rows = [[round(number, 5) + 0 for number in row] for row in rows]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        accessor: Json = {"bufferView": len(self.views), "componentType": COMPONENT_TYPES[code]}
        accessor |= {"count": len(rows), "type": SHAPES[len(rows[0])]}
        if bounded:
            accessor |= {"min": [min(each) for each in zip(*rows)], "max": [max(each) for each in zip(*rows)]}
        if normalized:
            accessor["normalized"] = True
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.accessors.append(accessor)
        self.data += packed + bytes(-len(packed) % 4)
        return len(self.accessors) - 1


def linear(color: str) -> list[float]:
    shares = [byte / 255 for byte in bytes.fromhex(color)]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 4) for c in shares] + [1]


def influences(weights: Weights) -> tuple[list[int], list[int]]:
    """Four joints, and four bytes that add up to 255."""
    pairs = [
        (list(BONES).index(bone), round(255 * weight)) for bone, weight in weights.items() if weight > 0.004
    ]
    joints, shares = (list(each) + [0] * (4 - len(pairs)) for each in zip(*pairs))
    shares[0] += 255 - sum(shares)
    return joints, shares


def primitive_json(buffer: Buffer, material: str, part: Part) -> Json:
    joints, weights = zip(*map(influences, part.weights))
    attributes = {
        "POSITION": buffer.store("f", part.positions, bounded=True),
        "NORMAL": buffer.store("f", part.normals()),
        "JOINTS_0": buffer.store("B", joints),
        "WEIGHTS_0": buffer.store("B", weights, normalized=True),
    }
    if material == "Gear":
        colors = [[round(255 * channel) for channel in linear(color)] for color in part.colors]
        attributes["COLOR_0"] = buffer.store("B", colors, normalized=True)
    indices = buffer.store("H", [[corner] for triangle in part.triangles for corner in triangle])
    return {"attributes": attributes, "indices": indices, "material": list(MATERIALS).index(material)}


def animation_json(buffer: Buffer, name: str) -> Json:
    pose_at, seconds, steps = CLIPS[name]
    poses = [pose_at(step / steps) for step in range(steps + 1)]
    times = buffer.store("f", [[seconds * step / steps] for step in range(steps + 1)], bounded=True)
    tracks = [(0, "translation", buffer.store("f", [pose.hips for pose in poses]))]
    for node, bone in enumerate(BONES):
        tracks.append((node, "rotation", buffer.store("f", [pose.turns[bone] for pose in poses])))
    return {
        "name": name,
        "samplers": [{"input": times, "output": output} for _, _, output in tracks],
        "channels": [
            {"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)
        ],
    }


def node_json(bone: str) -> Json:
    children = [number for number, (parent, _) in enumerate(BONES.values()) if parent == bone]
    node: Json = {"name": bone, "translation": [round(each, 5) for each in rest_position(bone)]}
    return node | ({"children": children} if children else {})


def material_json(name: str) -> Json:
    surface = {"baseColorFactor": linear(MATERIALS[name]), "metallicFactor": 0, "roughnessFactor": 0.85}
    return {"name": name, "pbrMetallicRoughness": surface}


def make_glb() -> bytes:
    buffer = Buffer()
    unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in BONES.values()]
    document = {
        "asset": {"version": "2.0", "generator": "make_figure.py"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(BONES)]}],
        "nodes": [*map(node_json, BONES), {"name": "Figure", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": buffer.store("f", unbind)}],
        "materials": [material_json(name) for name in MATERIALS],
        "meshes": [{"primitives": [primitive_json(buffer, *each) for each in make_body().parts.items()]}],
        "animations": [animation_json(buffer, name) for name in CLIPS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON")
        + text
        + struct.pack("<I4s", len(buffer.data), b"BIN")
        + buffer.data
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes a rigged adventurer as a GLB file.")
    parser.add_argument("output", type=Path)
    output: Path = parser.parse_args().output
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(make_glb())


if __name__ == "__main__":
    main()
