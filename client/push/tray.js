/**
 * Closes the notifications that are showing for one room.
 * @param {ServiceWorkerRegistration} registration
 * @param {string} code
 */
export async function closeNotifications(registration, code) {
  // Not by its tag, which has no effect in Safari.
  for (const notification of await registration.getNotifications()) {
    if (roomOf(notification) === code) notification.close();
  }
}

/**
 * @param {Notification} notification one from before an upgrade has only its tag
 * @returns {string}
 */
export function roomOf(notification) {
  return notification.data?.code ?? notification.tag;
}
