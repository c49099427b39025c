import { type ReactNode, useEffect } from 'react';
import { useNavigate } from 'react-router';
import { announce, useAction, warn } from '../forms/use-action';
import { perform, takeIntent } from './confirmed-actions';
import { fetchSignInMethods, thisPage, useOutcome } from './single-sign-on';

async function carryOn(outcome: string): Promise<void> {
  const intent = takeIntent();
  if (outcome !== 'confirmed') warn((await fetchSignInMethods(outcome)).failure);
  else if (intent) announce(await perform(intent));
}

/** Does what a member signed in again for, or says why it was not done. */
export function BackFromProvider(): ReactNode {
  const outcome = useOutcome();
  const navigate = useNavigate();
  const { mutate } = useAction(carryOn);
  useEffect(() => {
    if (!outcome) return;
    void navigate(thisPage(), { replace: true });
    mutate(outcome);
  }, [outcome, navigate, mutate]);
  return null;
}
