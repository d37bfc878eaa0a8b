// The verdict on a board that cannot reach its goal, which is most often a slip in copying it.

export function Unsolvable() {
  return (
    <>
      <h2 class="bad">Unsolvable</h2>
      <p>No moves reach this goal. Look for two tiles that are swapped.</p>
    </>
  );
}
