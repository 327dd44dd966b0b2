import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

/** A network camera on loopback. */
export class MjpegServer {
  private readonly viewers = new Set<ServerResponse>();
  private readonly server = createServer((_, viewer) => {
    this.viewers.add(viewer.writeHead(200, { "Content-Type": "multipart/x-mixed-replace; boundary=frame" }));
    viewer.on("close", () => this.viewers.delete(viewer));
  });

  /** Returns the stream's address. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/video.mjpg`;
  }

  send(jpeg: Buffer): void {
    const head = `--frame\r\nContent-Type: image/jpeg\r\nContent-Length: ${jpeg.length}\r\n\r\n`;
    for (const viewer of this.viewers)
      viewer.write(Buffer.concat([Buffer.from(head), jpeg, Buffer.from("\r\n")]));
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
