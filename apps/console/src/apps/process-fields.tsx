import { SimpleGrid, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Runtime } from '../api/types';
import type { Fields } from '../forms/fields';
import { NumberField } from '../forms/number-field';

type Process = Extract<Runtime, { kind: 'process' }>;
type ProcessSettings = Pick<
  Process,
  | 'command'
  | 'cwd'
  | 'port'
  | 'healthPath'
  | 'healthHost'
  | 'healthTimeoutSeconds'
  | 'repository'
  | 'build'
>;

export function ProcessFields({ of }: { of?: Process }): ReactNode {
  const [program, ...args] = of?.command ?? [];
  return (
    <>
      <TextInput
        name="program"
        label="Program"
        description="It runs on Belay's host, without a shell."
        placeholder="node"
        defaultValue={program}
        autoCapitalize="off"
        required
      />
      <Textarea
        name="arguments"
        label="Arguments"
        description="One on each line."
        placeholder="server.js"
        defaultValue={args.join('\n')}
        rows={3}
        resize="vertical"
        autoCapitalize="off"
        spellCheck={false}
      />
      <TextInput
        name="cwd"
        label="Working folder"
        placeholder="Optional"
        defaultValue={of?.cwd}
        autoCapitalize="off"
      />
      <SimpleGrid cols={2}>
        <NumberField
          name="port"
          label="Port"
          placeholder="Optional"
          defaultValue={of?.port}
          min={1}
          max={65_535}
          allowDecimal={false}
        />
        <TextInput
          name="healthPath"
          label="Health path"
          placeholder="/health"
          defaultValue={of?.healthPath}
          autoCapitalize="off"
        />
        <TextInput
          name="healthHost"
          label="Health check's Host header"
          placeholder="localhost"
          defaultValue={of?.healthHost}
          autoCapitalize="off"
          spellCheck={false}
        />
        <NumberField
          name="healthTimeoutSeconds"
          label="Health check's timeout (s)"
          placeholder="5"
          defaultValue={of?.healthTimeoutSeconds}
          min={1}
          max={60}
        />
      </SimpleGrid>
      <TextInput
        name="repository"
        label="Git repository"
        description="Deploys then take a version of it, and the working folder is within it. Credentials in an https address are taken out, and sealed."
        placeholder="Optional"
        defaultValue={of?.repository}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
      />
      <Textarea
        name="build"
        label="Build command"
        description="The program, then each argument, on a line of its own."
        placeholder="Optional"
        defaultValue={of?.build?.join('\n')}
        rows={2}
        resize="vertical"
        autoCapitalize="off"
        spellCheck={false}
      />
    </>
  );
}

/** A word that is empty, or holds a line break, survives as long as the field is left alone. */
function readLines(fields: Fields, name: string, kept: string[] = []): string[] {
  const typed = fields.text(name).replaceAll('\r\n', '\n');
  return typed === kept.join('\n') ? kept : typed.split('\n').filter(Boolean);
}

export function readProcess(fields: Fields, before?: Process): ProcessSettings {
  const build = readLines(fields, 'build', before?.build);
  return {
    command: [
      fields.text('program').trim(),
      ...readLines(fields, 'arguments', before?.command.slice(1)),
    ],
    repository: fields.optional('repository'),
    build: build.length > 0 ? build : undefined,
    cwd: fields.optional('cwd'),
    port: fields.number('port'),
    healthPath: fields.optional('healthPath'),
    healthHost: fields.optional('healthHost'),
    healthTimeoutSeconds: fields.number('healthTimeoutSeconds'),
  };
}
