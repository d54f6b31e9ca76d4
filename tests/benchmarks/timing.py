import resource
import time


def seconds_each(work, items, rounds=5):
    """The best of a few rounds. Each has its own share of the items, so no cache has seen them."""
    best = float("inf")
    for start in range(rounds):
        share = items[start::rounds]
        began = time.perf_counter()
        for item in share:
            work(item)
        best = min(best, (time.perf_counter() - began) / len(share))
    return best


def side_by_side(works, items, rounds=10):
    """The processor time of each work. They take turns in each round, so that a busy machine slows all alike."""
    best = [float("inf")] * len(works)
    for start in range(rounds):
        share = items[start::rounds]
        for at, work in enumerate(works):
            began = time.process_time()
            for item in share:
                work(item)
            best[at] = min(best[at], (time.process_time() - began) / len(share))
    return best


def processor_seconds():
    """Of the child processes that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 0.999 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def row(work, peer, ours, theirs):
    print(f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {theirs / ours:.1f}× |", flush=True)
