/** As one line, in which the mask can see that an argument follows a secret-looking flag. */
export const commandLine = (words: string[]): string =>
  words
    .map((word) => {
      // The flag stays outside the quotes.
      const [, flag = '', value = word] = /^(--?[\w.-]+=)(.*)$/s.exec(word) ?? [];
      return flag + (/\s/.test(value) || word === '' ? JSON.stringify(value) : value);
    })
    .join(' ');
