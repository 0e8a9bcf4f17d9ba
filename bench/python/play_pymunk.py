"""Plays the scene on standard input in pymunk, and prints its time or its trace as JSON."""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

# pymunk's manual advises its spatial hash for thousands of things of one size.
HASHED_FROM = 1000
ENOUGH_SECONDS = 1.0


def build(request: dict[str, Any]) -> pymunk.Space:
    space = pymunk.Space()
    discs = request["discs"]
    # pymunk multiplies the two elasticities. All of a scene's discs share one restitution.
    restitution = discs[0]["restitution"]
    elasticity = math.sqrt(restitution)
    space.collision_slop = 0.01 * discs[0]["radius"]
    if len(discs) >= HASHED_FROM:
        space.use_spatial_hash(4 * discs[0]["radius"], 10 * len(discs))
    for disc in discs:
        body = pymunk.Body(disc["mass"], math.inf)
        body.position, body.velocity = disc["position"], disc["velocity"]
        circle = pymunk.Circle(body, disc["radius"])
        circle.elasticity = elasticity
        space.add(body, circle)
    for segment in request["segments"]:
        # It has no continuous collision, so walls are thickened outward to keep fast discs in.
        a, b = (pymunk.Vec2d(*end) for end in segment["ends"])
        thickness = 20 * discs[0]["radius"]
        outward = (a - b).perpendicular_normal() * thickness
        wall = pymunk.Segment(space.static_body, a + outward, b + outward, thickness)
        wall.elasticity = min(restitution, segment["restitution"]) / elasticity
        space.add(wall)
    return space


def read(space: pymunk.Space, field: batch.BodyFields, buffer: batch.Buffer) -> NDArray[np.float64]:
    """A view into the buffer, with a row for each disc."""
    buffer.clear()
    batch.get_space_bodies(space, field, buffer)
    return np.frombuffer(buffer.float_buf()).reshape(-1, 2)


def play(space: pymunk.Space, request: dict[str, Any], after_step: Callable[[], object]) -> None:
    step, buffer = request["step"], batch.Buffer()
    loss = request["discs"][0]["deceleration"] * step
    for _ in range(request["frames"]):
        velocities = read(space, batch.BodyFields.VELOCITY, buffer)
        speeds = np.hypot(velocities[:, 0], velocities[:, 1])
        if speeds.max() <= request["rest_speed"]:
            return
        velocities *= (np.maximum(speeds - loss, 0) / np.maximum(speeds, 1e-30))[:, None]
        batch.set_space_bodies(space, batch.BodyFields.VELOCITY, buffer)
        space.step(step)
        after_step()


def trace(request: dict[str, Any]) -> dict[str, Any]:
    space, frames = build(request), []
    play(space, request, lambda: frames.append([tuple(body.position) for body in space.bodies]))
    return {"frames": frames, "velocities": [tuple(body.velocity) for body in space.bodies]}


def time_once(request: dict[str, Any]) -> float:
    space, buffer, reads = build(request), batch.Buffer(), request["reads_frames"]
    start = time.thread_time()
    play(space, request, lambda: read(space, batch.BodyFields.POSITION, buffer) if reads else None)
    return time.thread_time() - start


def timings(request: dict[str, Any]) -> dict[str, Any]:
    samples: list[float] = []
    while sum(samples) < ENOUGH_SECONDS:
        samples.append(time_once(request))
    return {"seconds": samples}


if __name__ == "__main__":
    asked = json.load(sys.stdin)
    json.dump(trace(asked) if asked["wants_trace"] else timings(asked), sys.stdout)
