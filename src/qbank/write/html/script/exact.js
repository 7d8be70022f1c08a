// Exact fractions. Floating point decides no mark.

class Exact {
  constructor(top, bottom = 1n) {
    let [a, b] = [top < 0n ? -top : top, bottom];
    while (b) [a, b] = [b, a % b];
    this.top = top / a;
    this.bottom = bottom / a;
  }

  /** From "3" or "-4/3". */
  static of(text) {
    return new Exact(...text.split("/").map(BigInt));
  }

  static sum(values) {
    return values.reduce((total, value) => total.plus(value), ZERO);
  }

  plus(other) {
    return new Exact(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  times(other) {
    return new Exact(this.top * other.top, this.bottom * other.bottom);
  }

  /** `other` is above zero. */
  over(other) {
    return new Exact(this.top * other.bottom, this.bottom * other.top);
  }

  below(other) {
    return this.top * other.bottom < other.top * this.bottom;
  }

  /** For the length of a bar, and nothing else. */
  shareOf(whole) {
    if (!whole.top) return 0;
    const { top, bottom } = this.over(whole);
    return Math.max(0, Number((top * 10000n) / bottom) / 10000);
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }

  /** "0.125", or "≈1.33" where four decimals are not enough. */
  written(decimalMark) {
    const fits = 10000n % this.bottom === 0n;
    const places = fits ? 4 : 2;
    const size = (this.top < 0n ? -this.top : this.top) * 10n ** BigInt(places);
    const digits = `${(2n * size + this.bottom) / (2n * this.bottom)}`.padStart(places + 1, "0");
    const decimals = digits.slice(-places).replace(/0+$/, "");
    const sign = (fits ? "" : "≈") + (this.top < 0n ? "−" : "");
    return sign + digits.slice(0, -places) + (decimals && decimalMark + decimals);
  }
}

const ZERO = new Exact(0n);
const ONE = new Exact(1n);
