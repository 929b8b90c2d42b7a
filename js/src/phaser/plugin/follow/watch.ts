// Phaser announces no moves, and asking every object in every frame would cost what exists and not
// what changed. So a watched object gets setters and wrapped methods of its own, which any number
// of watchers share and the last to leave takes off again.

type Listener = () => void;
export type CallListener = (parameters: unknown[], result: unknown) => void;
type Fields = Record<string, unknown>;

interface Hook<L> {
  listeners: Set<L>;
  remove(): void;
}

type Hooks<L> = WeakMap<object, Map<string, Hook<L>>>;
const fieldHooks: Hooks<Listener> = new WeakMap();
const callHooks: Hooks<CallListener> = new WeakMap();

/** A set of subscriptions that end together. */
export class Watch {
  private endings: (() => void)[] = [];

  /** Calls `listener` when one of these fields gets a new value. Missing fields are passed over. */
  fields(target: object, keys: readonly string[], listener: Listener): void {
    for (const key of keys) {
      if (key in target) this.join(fieldHooks, target, key, listener, hookField);
    }
  }

  /** The same for a flag that is set again and again, and seldom cleared. */
  writes(target: object, key: string, listener: Listener): void {
    this.join(fieldHooks, target, key, listener, (...hook) => hookField(...hook, true));
  }

  /** Calls `listener` after each call of these methods. Missing methods are passed over. */
  calls(target: object, names: readonly string[], listener: CallListener): void {
    for (const name of names) {
      if (name in target) this.join(callHooks, target, name, listener, hookCall);
    }
  }

  event<L>(
    emitter: { on(name: string, listener: L): unknown; off(name: string, listener: L): unknown },
    name: string,
    listener: L,
  ): void {
    emitter.on(name, listener);
    this.endings.push(() => emitter.off(name, listener));
  }

  end(): void {
    for (const ending of this.endings) ending();
    this.endings = [];
  }

  private join<L>(
    all: Hooks<L>,
    target: object,
    key: string,
    listener: L,
    install: (target: Fields, key: string, listeners: Set<L>) => () => void,
  ): void {
    const hooks = all.get(target) ?? new Map<string, Hook<L>>();
    all.set(target, hooks);
    const listeners = hooks.get(key)?.listeners ?? new Set<L>();
    const hook = hooks.get(key) ?? { listeners, remove: install(target as Fields, key, listeners) };
    hooks.set(key, hook);
    listeners.add(listener);
    this.endings.push(() => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      hook.remove();
      hooks.delete(key);
    });
  }
}

function findProperty(target: object, key: string): PropertyDescriptor {
  return (
    Object.getOwnPropertyDescriptor(target, key) ?? findProperty(Object.getPrototypeOf(target), key)
  );
}

function hookField(
  target: Fields,
  key: string,
  listeners: Set<Listener>,
  everyWrite = false,
): () => void {
  const own = Object.getOwnPropertyDescriptor(target, key);
  const old = findProperty(target, key);
  const writable = old.writable || old.set;
  if (!writable || own?.configurable === false || !Object.isExtensible(target)) return () => {};
  let value: unknown = old.value;
  const set = (next: unknown): void => {
    if (old.set) old.set.call(target, next);
    else if (next === value && !everyWrite) return;
    value = next;
    for (const listener of listeners) listener();
  };
  const get = old.get ?? ((): unknown => value);
  Object.defineProperty(target, key, { get, set, configurable: true, enumerable: old.enumerable });
  return () => {
    // Someone may have redefined it since, as Matter does when it gives an object a body.
    if (Object.getOwnPropertyDescriptor(target, key)?.set !== set) return;
    if (!old.set) Object.defineProperty(target, key, { ...old, value, configurable: true });
    else if (own) Object.defineProperty(target, key, own);
    else Reflect.deleteProperty(target, key);
  };
}

function hookCall(target: Fields, name: string, listeners: Set<CallListener>): () => void {
  const wasOwn = Object.hasOwn(target, name);
  const method = target[name] as (...parameters: unknown[]) => unknown;
  function wrapper(this: unknown, ...parameters: unknown[]): unknown {
    const result = method.apply(this, parameters);
    for (const listener of listeners) listener(parameters, result);
    return result;
  }
  // Not enumerable, so that a watched array still lists only its items.
  const own = { value: wrapper, writable: true, configurable: true };
  if (!Reflect.defineProperty(target, name, own)) return () => {};
  return () => {
    if (target[name] !== wrapper) return;
    if (wasOwn) target[name] = method;
    else Reflect.deleteProperty(target, name);
  };
}
