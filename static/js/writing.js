/** Dates, times and plurals, written as the server writes them. */

/** Persian and Thai would otherwise get calendars and digits of their own. */
export const locale = `${document.documentElement.lang}-u-ca-gregory-nu-latn`;

/** @param {string} day Such as `2026-10-31`. @param {Intl.DateTimeFormatOptions} options */
export const dayText = (day, options) => new Date(day).toLocaleDateString(locale, { ...options, timeZone: "UTC" });

/** @param {Record<string, string>} forms A sentence, by plural category. @param {number} count */
export const formFor = (forms, count) =>
  forms[new Intl.PluralRules(document.documentElement.lang).select(count)] ?? Object.values(forms)[0];

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = [...(hours ? [hours] : []), minutes, seconds % 60];
  return parts.map((part, at) => `${part}`.padStart(at ? 2 : 1, "0")).join(":");
}
