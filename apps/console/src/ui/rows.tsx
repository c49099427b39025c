import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { Prose } from '../names/prose';
import classes from './ui.module.css';

interface Content {
  title: ReactNode;
  detail?: ReactNode;
  /** Short facts at the end, which stack on a phone. */
  facts?: ReactNode;
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.rows}>{children}</ul>;
}

export function Row({ actions, ...content }: Content & { actions?: ReactNode }): ReactNode {
  return (
    <li className={classes.row}>
      <RowContent {...content} />
      {actions && <div className={classes.rowEnd}>{actions}</div>}
    </li>
  );
}

export function LinkRow({
  to,
  title,
  badges,
  ...content
}: Content & { to: string; badges?: ReactNode }): ReactNode {
  const link = (
    <Link to={to} className={classes.rowLink}>
      {title}
    </Link>
  );
  return (
    <Row
      title={
        <>
          {link}
          {badges}
        </>
      }
      {...content}
    />
  );
}

/** Its children mount only while it is open, so a closed row asks the API for nothing. */
export function OpeningRow({ children, ...content }: Content & { children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className={classes.row}>
          <ChevronRight size={14} className={classes.chevron} />
          <RowContent {...content} />
        </summary>
        {open && <div className={classes.opened}>{children}</div>}
      </details>
    </li>
  );
}

function RowContent({ title, detail, facts }: Content): ReactNode {
  return (
    <>
      <div className={classes.rowMain}>
        <div className={classes.rowTitle}>{title}</div>
        {detail && (
          <div className={classes.rowDetail}>
            <Prose>{detail}</Prose>
          </div>
        )}
      </div>
      {facts && (
        <div className={classes.rowEnd} data-stacks>
          {facts}
        </div>
      )}
    </>
  );
}
