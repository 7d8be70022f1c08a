"""The symbols of siunitx's prefixes and units, by command."""

import re


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {"\\" + name: symbol for name, symbol in zip(words[::2], words[1::2], strict=True)}


PREFIXES = _table("""
    quecto q  ronto r  yocto y  zepto z  atto a  femto f  pico p  nano n  micro µ  milli m  centi c
    deci d  deca da  deka da  hecto h  kilo k  mega M  giga G  tera T  peta P  exa E  zetta Z
    yotta Y  ronna R  quetta Q  kibi Ki  mebi Mi  gibi Gi  tebi Ti  pebi Pi  exbi Ei  mu µ  upmu µ
    textmu µ
""")
UNITS = _table("""
    ampere A  candela cd  kelvin K  kilogram kg  gram g  metre m  meter m  mole mol  second s
    becquerel Bq  degreeCelsius °C  celsius °C  coulomb C  farad F  gray Gy  hertz Hz  henry H
    joule J  katal kat  lumen lm  lux lx  newton N  ohm Ω  pascal Pa  radian rad  siemens S
    sievert Sv  steradian sr  tesla T  volt V  watt W  weber Wb  astronomicalunit au  bel B
    dalton Da  day d  decibel dB  degree °  electronvolt eV  hectare ha  hour h  litre L  liter L
    arcminute ′  minute min  arcsecond ″  neper Np  tonne t  percent %  angstrom Å  bar bar  barn b
    atomicmassunit u  amu u  knot kn  mmHg mmHg  nauticalmile M  bit bit  byte B  dB dB  kWh kWh
    Omega Ω  AA Å  % %  $ $  circ °  textdegree °
""")
# Abbreviations, such as \kHz and \uF.
SHORT = re.compile(r"\\([afpnumcdhkMGT]?)(mol|ohm|Hz|Pa|eV|[gmsAlLVWJNFKCHT])")
