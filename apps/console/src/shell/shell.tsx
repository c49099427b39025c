import {
  Bot,
  Boxes,
  ClipboardCheck,
  History,
  LayoutDashboard,
  ScrollText,
  Settings,
  Siren,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { NavLink, Outlet, ScrollRestoration } from 'react-router';
import { PauseAll, PausedBanner, useAgentsPause } from '../agents/pause-all';
import { useSession, useSessionQuery } from '../session/session';
import { Callout } from '../ui/callout';
import { AccountMenu } from './account-menu';
import { Logo } from './logo';
import classes from './shell.module.css';

const PLACES = [
  { label: 'Overview', to: '/', Icon: LayoutDashboard },
  { label: 'Incidents', to: '/incidents', Icon: Siren },
  { label: 'Apps', to: '/apps', Icon: Boxes },
  { label: 'History', to: '/history', Icon: History },
  { label: 'Plans', to: '/plans', Icon: ClipboardCheck },
  { label: 'Agents', to: '/agents', Icon: Bot },
  { label: 'Audit', to: '/audit', Icon: ScrollText },
  { label: 'Settings', to: '/settings', Icon: Settings },
];

export function Shell(): ReactNode {
  const { mayChange } = useSession();
  const { isRefetchError } = useSessionQuery();
  const pause = useAgentsPause();
  return (
    <div className={classes.shell}>
      <header className={classes.side}>
        <Logo />
        <a href="#main" className={classes.skip}>
          Skip to the content
        </a>
        <nav className={classes.nav} aria-label="Main">
          {PLACES.map(({ label, to, Icon }) => (
            <NavLink key={to} to={to}>
              <Icon size={16} />
              {label}
            </NavLink>
          ))}
        </nav>
        <div className={classes.controls}>
          {mayChange && !pause && <PauseAll />}
          <AccountMenu />
        </div>
      </header>
      <main id="main" tabIndex={-1} className={classes.main}>
        {isRefetchError && (
          <Callout tone="warn">
            Belay cannot be reached, so this page may be out of date. It keeps trying.
          </Callout>
        )}
        {pause && <PausedBanner pause={pause} />}
        {!mayChange && (
          <Callout tone="idle">You have read-only access to this organization.</Callout>
        )}
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}
