// A slider whose value is taken when it is let go, unless the finger was only scrolling the page.

import { useRef, useState } from "preact/hooks";

interface Moved {
  currentTarget: HTMLInputElement;
}

/** The value to show, and the attributes of the `input`. */
export function useSlider(value: number, onValue: (value: number) => void) {
  const [dragged, setDragged] = useState<number | null>(null);
  const isScrolling = useRef(false);
  function letGo({ currentTarget: input }: Moved) {
    setDragged(null);
    if (isScrolling.current) input.valueAsNumber = value;
    else if (input.valueAsNumber !== value) onValue(input.valueAsNumber);
  }
  const attributes = {
    type: "range",
    value: dragged ?? value,
    onInput: (event: Moved) =>
      isScrolling.current ? letGo(event) : setDragged(event.currentTarget.valueAsNumber),
    onChange: letGo,
    onPointerCancel(event: Moved) {
      isScrolling.current = true;
      letGo(event);
    },
    onPointerDown: () => (isScrolling.current = false),
    onKeyDown: () => (isScrolling.current = false),
  } as const;
  return [attributes.value, attributes] as const;
}
