import {
  useMutation,
  type UseMutationOptions,
  type UseMutationResult,
} from '@tanstack/react-query';
import { useRef } from 'react';

/** A mutation that is under way once at a time. `isPending` comes a render too late for that. */
export function useSending<Result, Input>(
  options: Omit<UseMutationOptions<Result, Error, Input>, 'onSettled'>,
): UseMutationResult<Result, Error, Input> {
  const isUnderWay = useRef(false);
  const mutation = useMutation({
    ...options,
    onSettled: () => {
      isUnderWay.current = false;
    },
  });
  return {
    ...mutation,
    mutate: (...request) => {
      if (isUnderWay.current) return;
      isUnderWay.current = true;
      mutation.mutate(...request);
    },
  };
}

/**
 * A double click presses a button once. Belay may answer between the two clicks, and the second
 * would then send the form again, or say yes to a question that nobody has read.
 */
export function dropSecondClick(event: MouseEvent): void {
  const isOnButton =
    event.target instanceof Element && event.target.closest('.mantine-Button-root');
  if (event.detail < 2 || !isOnButton) return;
  event.preventDefault();
  event.stopPropagation();
}
