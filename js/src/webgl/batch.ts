import { joinMeshes, type LightMesh } from '../light-mesh.js';
import type { Device, RenderStats, VertexArray } from './device.js';

/** @internal The meshes of one draw call, which are uploaded only when they change. */
export class Batch {
  private readonly vertices: WebGLBuffer;
  private readonly indices: WebGLBuffer;
  private readonly array: VertexArray;
  private meshes: LightMesh[] = [];
  private versions: number[] = [];
  private count = 0;
  private indexType = 0;

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.vertices = gl.createBuffer();
    this.indices = gl.createBuffer();
    this.array = device.createArray(this.vertices, [2, 4, 1]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
  }

  holds(meshes: readonly LightMesh[]): boolean {
    const isSame = (mesh: LightMesh, i: number): boolean =>
      mesh === this.meshes[i] && mesh.version === this.versions[i];
    return meshes.length === this.meshes.length && meshes.every(isSame);
  }

  draw(meshes: LightMesh[], stats: RenderStats): void {
    const { gl } = this.device;
    this.device.bindArray(this.array);
    if (!this.holds(meshes)) this.upload(meshes, stats);
    gl.drawElements(gl.TRIANGLES, this.count, this.indexType, 0);
    stats.drawCalls++;
    stats.triangles += this.count / 3;
  }

  destroy(): void {
    this.device.deleteArray(this.array);
    this.device.gl.deleteBuffer(this.vertices);
    this.device.gl.deleteBuffer(this.indices);
  }

  private upload(meshes: LightMesh[], stats: RenderStats): void {
    const { gl } = this.device;
    const { vertices, indices, indexSize } = joinMeshes(meshes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.DYNAMIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.DYNAMIC_DRAW);
    this.count = indices.length / indexSize;
    this.indexType = indexSize === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    this.meshes = meshes;
    this.versions = meshes.map((mesh) => mesh.version);
    stats.bytesUploaded += vertices.length + indices.length;
  }
}
