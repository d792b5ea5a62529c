# A deck and the wishes for a campaign of 30 card levels, as `puzzled cards generate` reads them.

rule = "color,number"
must_use = "color,number"
order = "rising"
seed = 7

stages = [
    {"count": 6, "level_size": [6], "win_rate": {"min": 0.6, "max": 0.9}},
    {"count": 6, "level_size": [2, 3], "win_rate": {"min": 0.3, "max": 0.6}},
    {"count": 6, "level_size": [8], "win_rate": {"min": 0.1, "max": 0.3}, "starter_cards": ["fox"]},
    {"count": 6, "level_size": [3, 3], "win_rate": {"min": 0.03, "max": 0.1}},
    {"count": 6, "level_size": [3, 4], "win_rate": {"min": 0.01, "max": 0.03}},
]

deck = [
    {"name": "fox", "color": "red", "number": 1},
    {"name": "crab", "color": "red", "number": 2},
    {"name": "robin", "color": "red", "number": 3},
    {"name": "ant", "color": "red", "number": 4},
    {"name": "squirrel", "color": "red", "number": 5},
    {"name": "lobster", "color": "red", "number": 6},
    {"name": "frog", "color": "green", "number": 2},
    {"name": "turtle", "color": "green", "number": 4},
    {"name": "parrot", "color": "green", "number": 5},
    {"name": "beetle", "color": "green", "number": 7},
    {"name": "lizard", "color": "green", "number": 8},
    {"name": "eel", "color": "green", "number": 9},
    {"name": "wolf", "color": "blue", "number": 1},
    {"name": "whale", "color": "blue", "number": 3},
    {"name": "jay", "color": "blue", "number": 6},
    {"name": "moth", "color": "blue", "number": 7},
    {"name": "hare", "color": "blue", "number": 9},
    {"name": "shark", "color": "blue", "number": 10},
    {"name": "lion", "color": "yellow", "number": 3},
    {"name": "starfish", "color": "yellow", "number": 5},
    {"name": "canary", "color": "yellow", "number": 8},
    {"name": "bee", "color": "yellow", "number": 10},
    {"name": "camel", "color": "yellow", "number": 11},
    {"name": "seahorse", "color": "yellow", "number": 12},
    {"name": "chameleon", "color": ["red", "green", "blue", "yellow"]},
]
