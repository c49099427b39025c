import type { Notification } from '#contracts';

/** The id of the one thing that a notification is about. Messages about one thing arrive in order. */
export function notificationTopic(notification: Notification): string | undefined {
  if ('incident' in notification) return notification.incident.id;
  if ('plan' in notification) return notification.plan.id;
  if ('connection' in notification) return notification.connection.id;
  return 'appId' in notification ? notification.appId : undefined;
}
