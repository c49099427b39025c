import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { callbackify } from 'node:util';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer, type SMTPServerOptions, type SMTPServerSession } from 'smtp-server';

export type Mail = ParsedMail & { recipients: string[] };

/** A real SMTP server that keeps what it is sent. */
export class Mailbox {
  readonly mails: Mail[] = [];
  /** It answers 550 to a mail whose subject holds this, as a content filter does. */
  refuses?: string;
  private server?: SMTPServer;

  constructor(
    readonly port: number,
    private readonly options: SMTPServerOptions = { disabledCommands: ['AUTH', 'STARTTLS'] },
  ) {}

  async start() {
    this.server = new SMTPServer({
      ...this.options,
      disableReverseLookup: true,
      closeTimeout: 100,
      onData: callbackify(async (stream: Readable, { envelope }: SMTPServerSession) => {
        const recipients = envelope.rcptTo.map(({ address }) => address);
        const mail = await simpleParser(stream);
        if (this.refuses && mail.subject?.includes(this.refuses))
          throw Object.assign(new Error('Refused as spam'), { responseCode: 550 });
        this.mails.push({ ...mail, recipients });
      }),
    });
    // A service that a test kills drops its connection.
    this.server.on('error', () => {});
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async stop() {
    const { server } = this;
    this.server = undefined;
    if (server) await new Promise<void>((closed) => server.close(closed));
  }

  about(text: string) {
    return this.mails.filter(({ subject }) => subject?.includes(text));
  }

  /** Everybody who got a mail about this, sorted. */
  recipientsAbout(subject: string) {
    return this.about(subject)
      .flatMap(({ recipients }) => recipients)
      .sort();
  }
}
