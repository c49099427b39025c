import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { Page } from '../ui/page';
import { TabLinks } from '../ui/tab-links';

const TABS = {
  Members: 'members',
  Projects: 'projects',
  Channels: 'channels',
  'Alert sources': 'alert-sources',
  Models: 'models',
  Wallet: 'wallet',
  'Your keys': 'keys',
  Account: 'account',
};

export function SettingsPage(): ReactNode {
  return (
    <Page narrow title="Settings">
      <TabLinks tabs={TABS} />
      <Outlet />
    </Page>
  );
}
