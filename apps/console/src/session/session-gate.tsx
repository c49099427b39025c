import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { Loaded } from '../ui/loaded';
import { BackFromProvider } from './back-from-provider';
import { SessionContext, useSessionQuery } from './session';
import { SignInPage } from './sign-in-page';

/** Shows the sign-in page in place, so the address that was opened is where signing in leads. */
export function SessionGate(): ReactNode {
  const query = useSessionQuery();
  return (
    <Loaded query={query}>
      {(session) =>
        session ? (
          <SessionContext value={session} key={session.organization.id}>
            <BackFromProvider />
            <Outlet />
          </SessionContext>
        ) : (
          <SignInPage />
        )
      }
    </Loaded>
  );
}
