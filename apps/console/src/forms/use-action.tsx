import { notifications } from '@mantine/notifications';
import type { UseMutationResult } from '@tanstack/react-query';
import { Prose } from '../names/prose';
import { useSending } from './sending';

export function announce(message: string): void {
  notifications.show({ message, color: 'green', role: 'status' });
}

/** It stays until it is closed. */
export function warn(message: string | undefined): void {
  if (message) notifications.show({ message, color: 'yellow', role: 'status', autoClose: false });
}

/** A change made by one click. With no form to show a refusal in, it is shown as a notice. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result) => void,
): UseMutationResult<Result, Error, Input> {
  return useSending({
    mutationFn: run,
    onSuccess,
    onError: ({ message }) =>
      notifications.show({ message: <Prose>{message}</Prose>, color: 'red', autoClose: 10_000 }),
  });
}
