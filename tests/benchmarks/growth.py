"""Ten times the input should cost about ten times the time and memory."""

import gc
import time
import tracemalloc

from helpers.hostile import attempt, cases

SMALL, LARGE = 4_000, 40_000
# Below these, the figures are mostly noise.
LEAST_SECONDS, LEAST_BYTES = 0.001, 50_000


def seconds(work, size):
    began = time.process_time()
    attempt(work, size)
    return time.process_time() - began


def peak(work, size):
    tracemalloc.start()
    attempt(work, size)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def main():
    gc.disable()
    times, memory = {}, {}
    for number, (name, work) in enumerate(cases()):
        attempt(work, 100)
        times[name] = seconds(work, LARGE) / max(seconds(work, SMALL), LEAST_SECONDS)
        if times[name] > 15:
            times[name] = seconds(work, LARGE * 2) / max(seconds(work, SMALL * 2), LEAST_SECONDS)
        if times[name] > 20:
            print(f"Worse than linear: {name}, {times[name]:.0f}×", flush=True)
        elif number % 5 == 0:
            memory[name] = peak(work, LARGE) / max(peak(work, SMALL), LEAST_BYTES)
        gc.collect(0)
    for what, ratios in (("time", times), ("memory", memory)):
        worst = max(ratios, key=ratios.get)
        print(f"| {what}, {len(ratios):,} cases | at most {ratios[worst]:.0f}× | {worst} |")
