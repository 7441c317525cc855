"""The look of every chart. `drawing` gives it to matplotlib, and the build gives it to the page.

Each name in capitals holds plain data, so that it can travel as JSON.
"""

# After Okabe and Ito's palette for color-blind readers, darkened to stand out on white.
COLORS = {
    "blue": "#0072b2",
    "orange": "#d98200",
    "green": "#009e73",
    "purple": "#b5599b",
    "red": "#c8451b",
    "gray": "#6b7280",
}
PALETTE = list(COLORS.values())  # In the order that lines and groups take them.
PAPER = "#ffffff"
INK = "#1f2933"
TICK_INK = "#52606d"
EDGE = "#9aa5b1"
GRID = "#e9edf1"
GROUP_MARKERS = "os^DvP*"  # As matplotlib spells them.

# A picture's colors, evenly spaced from its lowest number to its highest.
SHADES = [PAPER, "#000000"]
SIGNED_SHADES = [COLORS["blue"], PAPER, COLORS["orange"]]
# The parts of each scale, from 0 to 1, on which a number in INK could not be read.
DARK_ABOVE = 0.5
SIGNED_DARK_BELOW = 0.125

# In inches.
WIDTH = 6.6  # The column of text.
HEIGHTS = [3.7, 3.1, 2.6]  # Of a chart alone, in a row of two, and in a longer row.
PICTURE = 3.8
PICTURE_IN_GRID = 3.0

# In points. A marker's size is its width.
TEXT = 11
SMALL_TEXT = 10
LINE = 2
DOT = 6
DOT_ON_LINE = 4.5
DOT_IN_CROWD = 10**0.5
CROSS = 150**0.5
CROSS_OUTLINE = 1.2

DPI = 100
BARS_WIDTH = 0.8  # Of the distance from one name to the next.
CROWD = 300  # From this many points up, the dots are smaller.
MOST_IN_LEGEND = 50
MOST_IN_NARROW_TABLE = 9  # A picture with more columns of numbers takes the whole width.
