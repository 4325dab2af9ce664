/** Wraps a function so that it runs only when an argument has changed. It may be given more than it takes. */
export function whenChanged<Inputs extends unknown[], Result>(run: (...inputs: Inputs) => Result) {
  let last: unknown[] | undefined;
  let result: Result;
  return (...inputs: [...Inputs, ...unknown[]]): Result => {
    if (last?.length === inputs.length && inputs.every((input, i) => input === last?.[i])) return result;
    last = inputs;
    result = run(...(last as Inputs));
    return result;
  };
}
