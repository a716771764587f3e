/**
 * Code assistance from clangd.
 *
 * <p>NetBeans' LSP client starts a server on the event thread, and waits for ever for one that has
 * hung or died. So it talks to a {@link org.cudabeans.support.assist.Relay}, which always answers
 * and passes each request to the {@link org.cudabeans.support.assist.Workspace} that has the file.
 * Workspaces and their servers are confined to one thread, which never waits for a process, a
 * document or the event thread.
 */
package org.cudabeans.support.assist;
