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


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 0.999 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def row(work, peer, ours, theirs):
    print(f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {theirs / ours:.1f}× |", flush=True)
