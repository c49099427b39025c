import { Code } from '@mantine/core';
import { upperFirst } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Description } from '../api/types';
import { ResizeButton } from '../repairs/size-buttons';
import { Facts } from '../ui/facts';
import { Panel } from '../ui/panel';

const ROLES = { init: 'Init container', sidecar: 'Sidecar' };

const listed = (quantities: Record<string, string> = {}): string =>
  Object.entries(quantities)
    .map((pair) => pair.join(' '))
    .join(', ');

export function Containers({
  of: { containers },
  mayResize,
}: {
  of: Description;
  mayResize: boolean;
}): ReactNode {
  return containers.map(({ name, role, image, ports, probes = {}, resources, usage, ...rest }) => (
    <Panel
      key={name}
      title={image ? `${role ? ROLES[role] : 'Container'} ${name}` : 'Process'}
      actions={mayResize && <ResizeButton container={{ name, resources }} />}
      padded
    >
      <Facts
        of={{
          Image: image && <Code>{image}</Code>,
          Command: rest.arguments && <Code>{rest.arguments}</Code>,
          Ports: ports?.join(', '),
          ...Object.fromEntries(
            Object.entries(probes).map(([kind, probe]) => [upperFirst(kind), probe]),
          ),
          Requests: listed(resources?.requests),
          Limits: listed(resources?.limits),
          'Most used': listed(usage),
        }}
      />
    </Panel>
  ));
}
