import { Button, Modal } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { announce, useAction } from '../forms/use-action';
import { Snippet } from '../ui/code-block';

export function CopyMarkdown({ id }: { id: string }): ReactNode {
  const [uncopied, setUncopied] = useState<string>();
  const copy = useAction(async () => {
    const { markdown } = await answer(api.GET('/incidents/{id}/markdown', byId(id)));
    try {
      await navigator.clipboard.writeText(markdown);
      announce('The incident is copied as Markdown.');
    } catch {
      // There is no clipboard over plain HTTP, and Safari refuses it once a request has been awaited.
      setUncopied(markdown);
    }
  });
  return (
    <>
      <Button variant="default" size="xs" loading={copy.isPending} onClick={() => copy.mutate()}>
        Copy as Markdown
      </Button>
      <Modal
        title="Copy it from here"
        size="lg"
        opened={uncopied !== undefined}
        onClose={() => setUncopied(undefined)}
      >
        <Snippet label="Markdown" text={uncopied ?? ''} />
      </Modal>
    </>
  );
}
