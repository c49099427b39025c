import { Stack, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ByLine } from '../actors/by-line';
import { api, byId } from '../api/client';
import type { Incident } from '../api/types';
import { Form } from '../forms/form';
import { announce } from '../forms/use-action';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';
import { Quote } from '../ui/quote';
import { Ago } from '../ui/time';

const MAX_LENGTH = 2000;

export function AnswerPanel({ incident }: { incident: Incident }): ReactNode {
  const { id, status, answer, escalation } = incident;
  const mayAnswer = useSession().mayChange && status === 'open';
  if (!mayAnswer && !answer) return null;
  return (
    <Panel padded>
      <Stack>
        {answer && (
          <Quote
            label={
              <>
                The latest answer, <ByLine actor={answer.by} />, <Ago time={answer.at} />.
                {escalation && escalation.at > answer.at && ' An agent has escalated since then.'}
              </>
            }
            text={answer.text}
          />
        )}
        {mayAnswer && <AnswerForm id={id} />}
      </Stack>
    </Panel>
  );
}

function AnswerForm({ id }: { id: string }): ReactNode {
  const [text, setText] = useState('');
  return (
    <Form
      submit="Answer"
      incomplete={!text.trim()}
      send={() => api.POST('/incidents/{id}/answer', { ...byId(id), body: { text } })}
      onDone={() => {
        setText('');
        announce('Agents can now read your answer.');
      }}
    >
      <Textarea
        label="Your answer"
        description={`Agents read only the latest answer. It gives them no new rights. ${text.length.toLocaleString()} of ${MAX_LENGTH.toLocaleString()} characters.`}
        rows={3}
        resize="vertical"
        maxLength={MAX_LENGTH}
        value={text}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
      />
    </Form>
  );
}
