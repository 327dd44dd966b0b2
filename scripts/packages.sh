# The packages that Vedette needs, by names that Debian 12 and 13, Ubuntu 24.04 and Mint 22 share.

libraries=(
  libopencv-dev libopencv-contrib-dev libjpeg-dev libhwy-dev libceres-dev
  libavformat-dev libavcodec-dev libswscale-dev libexif-dev libheif-dev libgraphicsmagick1-dev
  libboost-dev nlohmann-json3-dev libfmt-dev libicu-dev libcli11-dev libzmq3-dev cppzmq-dev
  libcairo2-dev libpango1.0-dev libfontconfig-dev libsdl2-dev libsqlite3-dev
  libzip-dev libpugixml-dev libglib2.0-dev libqrencode-dev libssl-dev liblo-dev
)
tools=(g++ make cmake ninja-build pkg-config esbuild xdg-utils
  fonts-dejavu-core fonts-dejavu-extra fonts-noto-core fonts-droid-fallback)

test_libraries=(libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev libapriltag-dev libcpp-httplib-dev)
test_tools=(git dbus-daemon dpkg-dev file libfaketime poppler-utils xvfb xauth x11-apps
  python3 python3-jsonschema python3-zmq)

# What each argument of scripts/setup adds to those of the tests.
for_tests=()
for_lint=(clang-format g++-mingw-w64-x86-64-posix)
for_sanitizers=(clang libclang-rt-dev llvm)
for_browsers=(firefox-esr webkit2gtk-driver)
for_windows=(g++-mingw-w64-x86-64-posix nsis zip cmark-gfm meson nasm gperf tcl autoconf automake autopoint libtool
  icu-devtools)
for_wine=("${for_windows[@]}" wine wine64 unzip)
for_arm64=(g++-aarch64-linux-gnu qemu-user)

# Installed where the system has them. Newer libheifs read and write HEIC through plugins.
if_offered=(libheif-plugin-libde265)
if_offered_for_tests=(libheif-plugin-x265)
