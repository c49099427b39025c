/** Joins those that there are. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ');

export const count = (number: number, noun: string): string =>
  `${number} ${noun}${number === 1 ? '' : 's'}`;

/** No longer than `most`, with a mark where it was cut. */
export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text;
