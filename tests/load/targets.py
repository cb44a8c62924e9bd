"""What each figure should be at most, and a report of how a run did."""

TARGETS = {
    "move_over_floor": ("Move at a table of 6, p50, over the floor", 2),
    "attack_over_floor": ("Attack, p50, over the floor", 7),
    "crowd_over_floor": ("Move at a table of 200, p50, over the floor", 1.5),
    "busy_p99_over_floor": ("100 tables of 6, p99, over the floor's", 6),
    "rss_mb": ("Memory with 100 tables, MiB", 130),
    "lost": ("Frames lost", 0),
    "page_kb": ("Table page with an empty cache, KB", 150),
    "old_page_over_new": ("Page of an old campaign over a new one's", 1.3),
    "old_move_over_new": ("Move in an old campaign over a new one's", 1.3),
    "old_attack_over_new": ("Attack in an old campaign over a new one's", 1.3),
    "rules_attack_over_none": ("Attack with 50 written rules over none", 1.3),
    "rules_odds_over_none": ("Its odds with 50 written rules over none", 1.3),
    "odds_over_floor": ("Slowest odds over the floor", 30),
    "forecast_first_s": ("A forecast's first estimate, seconds", 1),
    "sight_first_view_kb": ("First view of a map, KB", 1000),
    "sight_move_over_floor": ("Move with sight over the floor", 15),
    "sight_10x_first_view_kb": ("First view with ten times the walls, KB", 1000),
    "sight_10x_move_over_floor": ("Move with ten times the walls over the floor", 15),
}


def report(figures):
    lines = [f"{name:<36}{figure}" for name, figure in figures.items() if name not in TARGETS]
    lines += ["", f"{'':<48}{'Measured':>9}{'Target':>8}"]
    for name, (title, most) in TARGETS.items():
        if (figure := figures.get(name)) is None:
            lines.append(f"{title:<48}{'':>9}{most:>8}  not measured")
        else:
            lines.append(f"{title:<48}{figure:>9}{most:>8}  {'met' if figure <= most else 'MISSED'}")
    return "\n".join(lines)
