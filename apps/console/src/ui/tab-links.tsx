import { type ReactNode, useEffect, useRef } from 'react';
import { NavLink, useLocation } from 'react-router';
import classes from './ui.module.css';

/** Tabs that are addresses: each label, and its path below the page's own. */
export function TabLinks({ tabs }: { tabs: Record<string, string> }): ReactNode {
  const nav = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  // On a phone the later tabs are past the edge of the screen. The observer also runs at once.
  useEffect(() => {
    if (!nav.current) return undefined;
    const observer = new ResizeObserver(([entry]) => entry && centreCurrent(entry.target));
    observer.observe(nav.current);
    return () => observer.disconnect();
  }, [pathname]);
  return (
    <nav ref={nav} className={classes.tabs} aria-label="Sections">
      {Object.entries(tabs).map(([label, to]) => (
        <NavLink key={label} to={to} end>
          {label}
        </NavLink>
      ))}
    </nav>
  );
}

function centreCurrent(nav: Element): void {
  const tab = nav.querySelector('[aria-current]')?.getBoundingClientRect();
  const strip = nav.getBoundingClientRect();
  if (tab) nav.scrollBy({ left: (tab.left + tab.right - strip.left - strip.right) / 2 });
}
