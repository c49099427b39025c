import type { ReactNode } from 'react';
import classes from './ui.module.css';

/** Words that are not Belay's own, always as plain text. The label says whose they are. */
export function Quote({ label, text }: { label?: ReactNode; text: ReactNode }): ReactNode {
  return (
    <figure className={classes.quote}>
      {label && <figcaption>{label}</figcaption>}
      <blockquote>{text}</blockquote>
    </figure>
  );
}
