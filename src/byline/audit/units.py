"""The units, scales and bounds that a quantity may carry, under each of their spellings."""


def _spellings(table: str) -> dict[str, str]:
    """From `name = spelling, spelling; …` to a name for each spelling, its own included."""
    rows = (row.partition("=") for row in table.split(";"))
    return {
        " ".join(spelling.split()): name.strip()
        for name, _, others in rows
        for spelling in (name, *others.split(","))
        if spelling.strip()
    }


SCALES = {
    "dozen": 12, "hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9,
    "trillion": 10**12, "mn": 10**6, "bn": 10**9, "tn": 10**12, "lakh": 10**5, "crore": 10**7,
}  # fmt: skip
LETTER_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
MULTIPLES = {"twice": 2, "twofold": 2, "threefold": 3, "fourfold": 4, "fivefold": 5, "tenfold": 10}
CURRENCIES = _spellings(
    """dollar = $, dollars, usd; euro = €, euros, eur; pound = £, pounds, gbp; yen = ¥, jpy;
    rupee = ₹, rupees, inr; yuan = rmb, cny; cent = ¢, cents"""
)
PERIODS = _spellings(
    """nanosecond = nanoseconds, ns; microsecond = microseconds, μs; millisecond = milliseconds, ms;
    second = seconds, sec, secs, s; minute = minutes, min, mins; hour = hours, hr, hrs, h, hourly;
    day = days, daily; week = weeks, weekly; month = months, mo, monthly;
    quarter = quarters, quarterly; year = years, yr, yrs, yearly, annual, annually, annum;
    decade = decades; century = centuries"""
)
MEASURES = _spellings(
    """percent = %, per cent, pct; basis point = basis points, bps;
    point = points, percentage point, percentage points, pp; times = x, ×, fold;
    bit = bits; byte = bytes; kb = kilobyte, kilobytes; mb = megabyte, megabytes;
    gb = gigabyte, gigabytes; tb = terabyte, terabytes; pb = petabyte, petabytes;
    kib; mib; gib; tib; mbps; gbps; tbps; hz = hertz; khz; mhz = megahertz; ghz = gigahertz;
    watt = watts, w; kw = kilowatt, kilowatts; mw = megawatt, megawatts; gw = gigawatt, gigawatts;
    wh = watt hours; kwh = kilowatt hour, kilowatt hours; mwh = megawatt hour, megawatt hours;
    gwh = gigawatt hour, gigawatt hours; twh = terawatt hour, terawatt hours;
    gflops = gigaflops; tflops = teraflops; pflops = petaflops; eflops = exaflops;
    mg = milligram, milligrams; gram = grams; kg = kilogram, kilograms, kilos; lb = lbs;
    ton = tons, tonne, tonnes; nm = nanometer, nanometers, nanometre, nanometres;
    mm = millimeter, millimeters, millimetre, millimetres;
    cm = centimeter, centimeters, centimetre, centimetres; meter = meters, metre, metres;
    km = kilometer, kilometers, kilometre, kilometres; inch = inches; foot = feet, ft;
    mile = miles; mph; acre = acres; hectare = hectares; liter = liters, litre, litres;
    gallon = gallons; token = tokens; parameter = parameters, param, params; word = words"""
)
UNITS = CURRENCIES | PERIODS | MEASURES
BOUNDS = _spellings(
    """at most = up to, as many as, as much as, as high as, as long as, no more than, maximum of,
        a maximum, capped at, less than, fewer than, under, below, within, <, ≤;
    at least = more than, over, above, upwards of, upward of, in excess of, exceeding, exceeds,
        exceeded, no less than, no fewer than, minimum of, greater than, as little as, as few as,
        as low as, starting at, starts at, start at, >, ≥;
    nearly = almost, close to, just under, just shy of, approaching;
    about = around, roughly, approximately, approx, some, estimated, circa, ~, ≈"""
)
