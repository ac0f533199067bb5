# shellcheck shell=bash
# ./dev animation.

ANIMATION=$ROOT/docs/sandbox.webp
ANIMATION_MOST_BYTES=3000000

# film NAME FRAMES VIEW_FLAG...: every third step, which is real time at 20 frames a second.
film() {
    "$ROOT/build/jounce" view --no-panel --window 800,400 --every 3 --frames "$2" --screenshot "$reel/$1.png" "${@:3}"
}

make_animation() {
    local reel=$VARIANTS/animation bytes
    need sandbox animation
    build_release
    rm -rf -- "$reel"
    mkdir -p -- "$reel"
    say "filming"
    film 1 105 --scene proving-ground --steps 690 --chase 0 --orbit 62,12,12
    film 2 36 --scene horde --steps 300 --chase 50150 --orbit 140,17,60
    (cd -- "$reel" && ffmpeg -nostdin -loglevel error -framerate 20 -pattern_type glob -i '*.png' \
        -c:v libwebp -quality 62 -loop 0 animation.webp)
    bytes=$(wc -c <"$reel/animation.webp")
    ((bytes < ANIMATION_MOST_BYTES)) || fail "the animation has $bytes bytes; the limit is $ANIMATION_MOST_BYTES"
    mv -- "$reel/animation.webp" "$ANIMATION"
    say "the animation is $ANIMATION ($bytes bytes)"
}
