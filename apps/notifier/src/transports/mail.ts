import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import escapeHtml from 'escape-html';
import { createTransport, type Transporter } from 'nodemailer';
import { LAST_ACTIONS_HEADING, type Message, messageText } from '#contracts';
import { Vault } from '#secrets';
import { Settings } from '#settings';
import { type DeliveryRow, MailServer } from '#store';
import { Rejected } from './rejected.js';

const TIMEOUTS = { connectionTimeout: 5000, greetingTimeout: 10_000, socketTimeout: 20_000 };

@Injectable()
export class Mail implements OnModuleInit, OnApplicationShutdown {
  private readonly transport?: Transporter;
  private readonly from: string;

  constructor(
    settings: Settings,
    private readonly vault: Vault,
    private readonly server: MailServer,
  ) {
    const { SMTP_URL: url, BELAY_MAIL_FROM = 'Belay <belay@localhost>' } = settings.env;
    this.transport = url ? createTransport({ url, ...TIMEOUTS }) : undefined;
    this.from = BELAY_MAIL_FROM;
  }

  onModuleInit(): Promise<void> {
    return this.server.report(this.transport !== undefined);
  }

  /** Without a server, a mail is kept in the delivery log for people to read there. */
  async send(delivery: DeliveryRow): Promise<'delivered' | 'kept'> {
    if (!this.transport) return 'kept';
    const { id, recipient } = delivery;
    const message = this.withToken(delivery);
    await this.transport
      .sendMail({
        from: this.from,
        to: { name: '', address: recipient },
        // The same at every attempt, so that a mailbox can drop a second copy.
        messageId: `<${id}@belay>`,
        subject: `[Belay] ${message.subject}`,
        text: messageText(message),
        html: html(message),
        headers: { 'Auto-Submitted': 'auto-generated' },
      })
      .catch((error: Error & { code?: string; responseCode?: number }) => {
        const isOfMessage = error.code === 'EMESSAGE' && (error.responseCode ?? 0) >= 500;
        throw isOfMessage ? new Rejected(error.message) : error;
      });
    return 'delivered';
  }

  onApplicationShutdown(): void {
    this.transport?.close();
  }

  /** In the fragment, which a browser sends to no server and so to no access log. */
  private withToken({ notification, message }: DeliveryRow): Message {
    if (!('sealedToken' in notification)) return message;
    const token = this.vault.open(notification.sealedToken, [
      notification.type,
      notification.email,
    ]);
    return { ...message, link: { ...message.link, url: `${message.link.url}#${token}` } };
  }
}

function html({ subject, paragraphs, quotes = [], lastActions, link }: Message): string {
  const tag = (name: string, text: string): string =>
    `<${name}>${escapeHtml(text).replaceAll('\n', '<br>')}</${name}>`;
  const actions = lastActions.map((action) => tag('li', action)).join('');
  return [
    '<div style="font: 16px/1.5 system-ui, sans-serif; max-width: 36em">',
    tag('h2', subject),
    ...paragraphs.map((paragraph) => tag('p', paragraph)),
    ...quotes.map(({ label, text }) => tag('p', `${label}:`) + tag('blockquote', text)),
    `<p><a href="${escapeHtml(link.url)}"><strong>${escapeHtml(link.label)}</strong></a></p>`,
    actions && `${tag('p', LAST_ACTIONS_HEADING)}<ul>${actions}</ul>`,
    '</div>',
  ].join('\n');
}
