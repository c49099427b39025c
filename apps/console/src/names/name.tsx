import type { ReactNode } from 'react';
import { TextLink } from '../ui/text-link';
import { useLabel } from './lookup';

/** What the thing with this id is called. */
export function Name({ id }: { id: string }): ReactNode {
  return <bdi>{useLabel(id).text}</bdi>;
}

/** Its name or the given words, which lead to it while it exists. */
export function NameLink({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const { text, to } = useLabel(id);
  const words = children ?? <bdi>{text}</bdi>;
  return to ? <TextLink to={to}>{words}</TextLink> : words;
}
