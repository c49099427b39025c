import { outerGlobal } from './built.js';

const RealDate = outerGlobal.Date;

/**
 * The date as an in-process Belay sees it, its database too. It runs, and can be put forward.
 * Timers and the test's own `Date` are left alone.
 */
export class Clock {
  private aheadMs = 0;

  install() {
    const now = () => RealDate.now() + this.aheadMs;
    outerGlobal.Date = new Proxy(RealDate, {
      construct: (date, args, as) => Reflect.construct(date, args.length > 0 ? args : [now()], as),
      get: (date, key) => (key === 'now' ? now : Reflect.get(date, key)),
    });
  }

  advance(ms: number) {
    this.aheadMs += ms;
  }

  uninstall() {
    outerGlobal.Date = RealDate;
  }
}
