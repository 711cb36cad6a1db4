/** Every script's digits stand in Unicode as a run of ten, from zero. @param {string} digit */
function valueOfDigit(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return `${(code - zero) % 10}`;
}

/** With the digits 0 to 9 for those of any script, and no marks that can't be seen. @param {string} text */
export const withPlainDigits = (text) => text.replace(/\p{Cf}/gu, "").replace(/\p{Nd}/gu, valueOfDigit);
