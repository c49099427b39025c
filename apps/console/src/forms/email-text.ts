/** Not `type="email"`, with which a browser turns away an address such as josé@example.com. */
export const EMAIL_TEXT = {
  inputMode: 'email',
  autoCapitalize: 'off',
  autoCorrect: 'off',
  spellCheck: false,
} as const;
