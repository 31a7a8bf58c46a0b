#!/usr/bin/env python3
"""Plays Sky Isles to its end with nothing but a player's input, and saves that as replays/win.replay.

    PYTHONPATH=python examples/tools/win_sky_isles.py examples/sky_isles

Run it again after a change that is meant to alter how the game goes.
"""

import argparse
import math
import shutil
import tempfile
from pathlib import Path
from typing import Any

import skywalker

REPLAY = "replays/win.replay"
HERO = 'find("Hero")'
PATIENCE = 1200  # ticks for any one deed
GLANCE = 3  # ticks between two looks at the game


class Player:
    def __init__(self, engine: skywalker.Engine) -> None:
        self.engine = engine

    def see(self, expression: str, ticks: int = 1) -> Any:
        return self.engine.sim_control("step", ticks=ticks, watch=[expression])["watch"][0]

    def wait_for(self, condition: str) -> None:
        if not self.engine.sim_control("step", ticks=PATIENCE, until=condition)["reached"]:
            raise SystemExit(f"waited in vain for {condition}")

    def run_to(self, x: float, z: float, jump: bool = False) -> None:
        here = self.see(f"{HERO}.position")
        if jump:
            self.engine.sim_input(press=["space"])
        for _ in range(PATIENCE // GLANCE):
            right, ahead = x - here[0], here[2] - z
            away = math.hypot(right, ahead)
            if here[1] < -2:
                raise SystemExit(f"fell at {here} on the way to {x}, {z}")
            if away < 0.2:
                self.wait_for(f"grounded({HERO})")
                return
            tilt = 1 / max(away, 0.5)
            stick = {"x": round(right * tilt, 2), "y": round(ahead * tilt, 2)}
            self.engine.sim_input(axes=[{"name": "move", **stick, "ticks": GLANCE}])
            here = self.see(f"{HERO}.position", GLANCE)
        raise SystemExit(f"stuck at {here} on the way to {x}, {z}")

    def run_on_until(self, condition: str) -> None:
        self.engine.sim_input(axes=[{"name": "move", "y": 1, "ticks": 30}])
        self.wait_for(condition)

    def talk(self, *answers: int) -> None:
        self.run_to(-1.5, -0.8)
        self.engine.sim_input(press=["e"])
        left = list(answers)
        talk = 'find("Keeper").dialogue'
        while True:
            running, choices = self.see(f"[{talk}.running, {talk}.choices]", 70)
            if not running:
                return
            self.engine.sim_input(press=[str(left.pop(0)) if choices else "enter"])


def gather_sparks(player: Player) -> None:
    player.run_to(4.5, 3)
    player.run_to(4.5, -0.8)  # the crate goes ahead
    player.run_to(4.5, -1.6, jump=True)
    player.run_to(4.5, -3, jump=True)
    player.run_to(2, 0)

    player.run_to(-9, 0)
    player.run_to(-22, 0)
    player.run_to(-25.5, 1)
    player.run_to(-22, 0)
    player.run_to(9.8, 0)

    player.wait_for('within("sentinel", 1, (21, 0, -4.8)).length > 0')  # both are far from the way in
    player.run_to(13.5, 0, jump=True)
    player.run_to(20.8, 0)
    player.run_to(12.8, 0)
    player.run_to(9, 0, jump=True)


def light_beacon(player: Player) -> None:
    player.run_to(0, -8)
    player.run_to(0, -15)
    player.run_on_until('current_scene() == "peak"')
    player.wait_for(f'{HERO}.state == "Playing"')

    player.run_to(0, -3)
    player.run_to(0, -6.2, jump=True)
    player.run_to(-0.5, -7)
    player.run_to(-2.2, -9.8, jump=True)
    player.run_to(-2.2, -10.8)
    player.wait_for('find("Drifting Stone").position.x < -2.2')
    player.run_to(-2.3, -14.4, jump=True)
    player.wait_for(f"{HERO}.position.x > 2.2")
    player.run_to(2.2, -17.8, jump=True)
    player.run_to(1, -21, jump=True)
    player.run_to(0, -24.5)
    player.run_on_until('game_var("won")')
    player.see("time", 60)


def win(project: Path) -> None:
    with skywalker.Engine(project, "scenes/main.sky.json") as engine:
        player = Player(engine)
        player.wait_for(f'frame > 1 and {HERO}.state == "Playing"')
        player.talk(1, 4)
        gather_sparks(player)
        player.talk()
        light_beacon(player)
        print(engine.sim_replay("save", path=REPLAY))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    project = parser.parse_args().project
    with tempfile.TemporaryDirectory() as folder:
        # The game saves as it goes, which must not replace a person's progress.
        copy = shutil.copytree(project, Path(folder, "game"), ignore=shutil.ignore_patterns(".skywalker"))
        win(copy)
        shutil.copy(copy / REPLAY, project / REPLAY)


if __name__ == "__main__":
    main()
