"""Simulated avatar snapshots in the shape of the WoWAH data set: a poll every ten minutes of 2008."""

import numpy as np
import pandas as pd

YEAR_START = np.datetime64("2008-01-01T00:02:04")
DAYS = 366
POLLS_A_DAY = 144
RACES = ["Orc", "Troll", "Tauren", "Undead", "Blood Elf"]
CLASSES = ["Warrior", "Hunter", "Rogue", "Shaman", "Warlock", "Mage", "Priest", "Druid", "Paladin"]
ZONES = np.array(
    [
        "Durotar",
        "The Barrens",
        "Orgrimmar",
        "Stranglethorn Vale",
        "Un'Goro Crater",
        "Western Plaguelands",
        "Hellfire Peninsula",
        "Nagrand",
        "Shattrath City",
    ]
)


def avatars(size: int, seed: int = 0) -> pd.DataFrame:
    """The truth: each avatar's habits, and the daily chance that its player quits for good."""
    random = np.random.default_rng(seed)
    first_day = np.where(random.random(size) < 0.55, 0, random.integers(0, DAYS, size))
    level = np.where(first_day == 0, random.integers(1, 85, size).clip(max=70), 1)
    in_guild = random.random(size) < 0.35 + level / 140
    keenness = random.lognormal(0, 0.7, size)
    quit_rate = 0.011 * np.exp(-0.9 * in_guild - level / 55) / keenness**0.8
    return pd.DataFrame(
        {
            "first_day": first_day,
            "last_day": np.minimum(first_day + random.geometric(quit_rate.clip(max=1)), DAYS),
            "quit_rate": quit_rate,
            "sessions_a_day": 0.16 * keenness,
            "level": level,
            "guild": np.where(in_guild, random.integers(0, 400, size), -1),
            "race": random.choice(RACES, size),
            "charclass": random.choice(CLASSES, size),
        }
    )


def table(size: int, seed: int = 0) -> pd.DataFrame:
    """The log of `size` avatars: about 130 rows each."""
    truth = avatars(size, seed)
    random = np.random.default_rng([seed, 1])
    first_day, last_day = truth["first_day"].to_numpy(), truth["last_day"].to_numpy()
    sessions = 1 + random.poisson(truth["sessions_a_day"] * (last_day - first_day))
    player = np.repeat(np.arange(size), sessions)
    day = random.integers(first_day[player], last_day[player])
    start = day * POLLS_A_DAY + (random.normal(19.5, 4, len(day)) % 24 * 6).astype(int)
    length = random.geometric(1 / 5, len(day))

    step = np.arange(length.sum()) - np.repeat(length.cumsum() - length, length)
    polls = DAYS * POLLS_A_DAY
    poll = np.minimum(np.repeat(start, length) + step, polls - 1)
    # Sessions that overlap are one session, and the polls come in order of time.
    poll, avatar = np.divmod(np.unique(poll * size + np.repeat(player, length)), size)

    played = pd.Series(avatar).groupby(avatar).cumcount().to_numpy()
    level = np.sqrt(truth["level"].to_numpy()[avatar] ** 2 + 6.0 * played).clip(max=70).astype(int)
    times = pd.DatetimeIndex(YEAR_START + np.arange(polls) * np.timedelta64(10, "m"))
    zone = (level // 10 + (poll // 12 + avatar) % 3).clip(max=len(ZONES) - 1)
    return pd.DataFrame(
        {
            # The public file has a space after each comma of its header.
            "char": avatar,
            " level": level,
            " race": pd.Categorical(truth["race"])[avatar],
            " charclass": pd.Categorical(truth["charclass"])[avatar],
            " zone": pd.Categorical.from_codes(zone, pd.Index(ZONES)),
            " guild": truth["guild"].to_numpy()[avatar],
            " timestamp": pd.Categorical.from_codes(poll, times.strftime("%m/%d/%y %H:%M:%S")),
        }
    )
