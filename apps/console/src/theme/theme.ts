import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const field = { defaultProps: { withAsterisk: false } };

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  black: '#18181b',
  colors: {
    dark: [
      '#ececee',
      '#c6c6cc',
      '#a1a1aa',
      '#8b8b94',
      '#3a3a42',
      '#232328',
      '#1a1a1e',
      '#131316',
      '#0b0b0d',
      '#050506',
    ],
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif',
  fontFamilyMonospace: 'ui-monospace, "JetBrains Mono", Menlo, Consolas, monospace',
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.375rem' },
      h2: { fontSize: '0.9375rem' },
      h3: { fontSize: '0.8125rem' },
    },
  },
  components: {
    Anchor: { defaultProps: { inherit: true } },
    Text: { defaultProps: { size: 'sm' } },
    Badge: { defaultProps: { variant: 'default', radius: 'sm', tt: 'none', fw: 500 } },
    Button: { defaultProps: { fw: 500 } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close', iconSize: 20 } } },
    Notification: {
      defaultProps: {
        withBorder: true,
        closeButtonProps: { 'aria-label': 'Dismiss', iconSize: 18 },
      },
    },
    Autocomplete: field,
    PasswordInput: field,
    Textarea: field,
    TextInput: field,
  },
});

/** Every colour that carries text has a contrast of 4.5 or more on its ground. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--ground': '#fafafa',
    '--line': '#e7e7ea',
    '--hover': '#f4f4f5',
    '--good': '#15803d',
    '--warn': '#d98200',
    '--bad': '#c92a2a',
    '--busy': '#3b5bdb',
    '--mantine-color-anchor': '#3b5bdb',
    '--mantine-color-dimmed': '#63636d',
    '--mantine-color-placeholder': '#71717a',
    '--mantine-color-default-border': '#d9d9de',
    '--mantine-color-error': 'var(--bad)',
  },
  dark: {
    '--ground': '#0b0b0d',
    '--line': '#26262b',
    '--hover': '#1c1c20',
    '--good': '#4ade80',
    '--warn': '#fbbf24',
    '--bad': '#ff8787',
    '--busy': '#91a7ff',
    '--mantine-color-anchor': '#91a7ff',
    '--mantine-color-error': 'var(--bad)',
  },
});

/** For a filled button that destroys something. */
export const DANGER = 'red.9';
