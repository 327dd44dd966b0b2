# How each library is built, with only the parts that Vedette uses. Each recipe is named after Debian's source
# package and runs in its folder. Those under the LGPL are DLLs, so that a user can replace them.

# Each needs only those before it.
packages=(headers zlib libjpeg-turbo libpng1.6 libwebp tiff opencv ceres-solver highway fmtlib pugixml icu
  openh264 ffmpeg libde265 libheif libexif graphicsmagick
  expat freetype fontconfig pixman pcre2 libffi glib2.0 fribidi harfbuzz cairo pango1.0 libsdl2
  openssl zeromq3 liblo sqlite3 libzip qrencode googletest rapidcheck)

# Debian does not patch these, so their tarballs are all that is fetched.
unpatched=(pixman qrencode)
# These come from Debian 13.
newer=(liblo rapidcheck)

recipe_headers() {
  for package in libboost1.74-dev libeigen3-dev nlohmann-json3-dev libcli11-dev cppzmq-dev; do
    with_headers_of $package
  done
}

# Pictures

# Debian's source lacks the files for a DLL.
recipe_zlib() {
  CHOST=$host CC=$host-gcc-posix CFLAGS=-O2 ./configure --static --uname=Linux --prefix="$prefix"
  make -j "$jobs" install
}

recipe_libjpeg-turbo() { with_cmake -DENABLE_STATIC=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON; }

recipe_libpng1.6() { with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF; }

recipe_libwebp() {
  with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
}

recipe_tiff() { with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,webp}=OFF; }

recipe_opencv() {
  with_cmake -DBUILD_SHARED_LIBS=OFF -DOPENCV_EXTRA_MODULES_PATH=contrib/modules \
    -DBUILD_LIST=core,imgproc,imgcodecs,calib3d,aruco -DCPU_BASELINE=SSE3 -DCPU_DISPATCH=AVX2 \
    -DBUILD_{TESTS,PERF_TESTS,opencv_apps,JAVA,ZLIB,JPEG,PNG,TIFF,WEBP}=OFF -DCV_TRACE=OFF \
    -DWITH_{ADE,EIGEN,FFMPEG,IPP,ITT,JASPER,LAPACK,OPENCL,OPENEXR,OPENJPEG,PROTOBUF,QUIRC,DIRECTX}=OFF \
    -DWITH_IMGCODEC_{HDR,SUNRASTER,PFM}=OFF -DOPENCV_CONFIG_INSTALL_PATH=lib/cmake/opencv4 \
    -DOPENCV_{LIB_ARCHIVE,3P_LIB}_INSTALL_PATH=lib -DOPENCV_SKIP_CMAKE_ROOT_CONFIG=ON
}

recipe_openh264() {
  make -j "$jobs" OS=mingw_nt ARCH=x86_64 CC=$host-gcc-posix CXX=$host-g++-posix AR=$host-ar PREFIX="$prefix" \
    CFLAGS_OPT=-O2 install-static
}

# What phones, webcams and network cameras record and send, and the report's films.
recipe_ffmpeg() {
  ./configure --prefix="$prefix" --target-os=mingw32 --arch=x86_64 --cross-prefix=$host- --cc=$host-gcc-posix \
    --pkg-config=pkg-config --pkg-config-flags=--static --optflags=-O2 --enable-shared --disable-static \
    --disable-{debug,everything,autodetect,programs,doc,avdevice,avfilter,swresample,postproc} \
    --enable-{w32threads,schannel,zlib,libopenh264} \
    --enable-decoder=h264,hevc,mjpeg,mpeg4,mpeg2video,vp8,vp9,prores,ffv1,rawvideo,png,gif \
    --enable-parser=h264,hevc,mjpeg,mpeg4video,mpegvideo,vp8,vp9,png,gif \
    --enable-demuxer=mov,avi,matroska,mpegts,mpegps,flv,ivf,yuv4mpegpipe,gif \
    --enable-demuxer=mjpeg,mpjpeg,h264,hevc,m4v,rtsp,sdp,hls,image_jpeg_pipe \
    --enable-encoder=libopenh264,mpeg4,mjpeg,ffv1,gif --enable-muxer=mp4,mov,avi,matroska,gif \
    --enable-protocol=file,http,https,tcp,udp,rtp,tls,rtmp
  make_install
}

recipe_libde265() { with_cmake -DENABLE_{SDL,DECODER,ENCODER}=OFF; }

recipe_libheif() {
  with_cmake -DWITH_{EXAMPLES,X265,AOM_DECODER,AOM_ENCODER,DAV1D,RAV1E,SvtEnc,GDK_PIXBUF,LIBSHARPYUV}=OFF \
    -DENABLE_PLUGIN_LOADING=OFF
}

recipe_libexif() {
  with_configure --disable-{nls,docs}
  make_install SUBDIRS=libexif
}

# It only reads headers, so it is built small.
recipe_graphicsmagick() {
  with_configure CFLAGS=-O1 --disable-{openmp,installed} \
    --without-{magick-plus-plus,perl,x,gs,ttf,xml,wmf,jpeg,jp2,jbig,jxl,heif,lcms2,bzlib,lzma,zstd,gdi32,modules}
  make_install
}

# Sums

recipe_ceres-solver() {
  with_cmake -DBUILD_SHARED_LIBS=OFF -DMINIGLOG=ON -DMINIGLOG_MAX_LOG_LEVEL=-2 \
    -D{SCHUR_SPECIALIZATIONS,SUITESPARSE,CXSPARSE,LAPACK,GFLAGS,CUDA,BUILD_EXAMPLES,BUILD_BENCHMARKS}=OFF
}

recipe_highway() { with_cmake -DBUILD_SHARED_LIBS=OFF -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF &&
  cp -r hwy/contrib "$prefix/include/hwy/"; }

# Text and drawing

recipe_fmtlib() { with_cmake -DBUILD_SHARED_LIBS=OFF -DFMT_{TEST,DOC}=OFF; }

recipe_pugixml() { with_cmake -DBUILD_SHARED_LIBS=OFF; }

# Its own build needs a second one for this machine, and brings 30 MB of data, of which Vedette reads two files.
recipe_icu() {
  mkdir -p picked
  printf '%s\n' cnvalias.icu ibm-5348_P100-1997.cnv >picked.txt
  icupkg --extract picked.txt --destdir picked source/data/in/icudt72l.dat
  icupkg --type l --add picked.txt --sourcedir picked new icudt72l.dat
  mv icudt72l.dat icudt72.dat
  genccode icudt72.dat
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(icu C CXX)
file(GLOB sources source/common/*.cpp)
add_library(icuuc SHARED ${sources} icudt72_dat.c)
target_compile_definitions(icuuc PRIVATE $<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION>)
target_include_directories(icuuc PRIVATE source/common)
install(TARGETS icuuc)
install(DIRECTORY source/common/unicode TYPE INCLUDE)
END
  with_cmake
}

recipe_expat() {
  cd expat
  with_configure --without-{xmlwf,examples,tests,docbook}
  make_install
}

recipe_freetype() { with_cmake -DFT_DISABLE_{BZIP2,BROTLI,HARFBUZZ}=ON; }

recipe_fontconfig() {
  with_configure --disable-{docs,nls,cache-build} --with-baseconfigdir="$prefix/etc/fonts"
  make_install SUBDIRS="fontconfig fc-case fc-lang src"
}

recipe_pixman() {
  sed -i "/subdir('test')\|subdir('demos')/d" meson.build
  with_meson -D{sse2,ssse3}=enabled
}

recipe_pcre2() { with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF; }

recipe_libffi() {
  with_configure --disable-{docs,multi-os-directory}
  make_install
}

# It must have a gettext to link, and is given one that translates nothing.
recipe_glib2.0() {
  cp "$here/untranslated/libintl.h" "$prefix/include"
  $host-gcc-posix -O2 -c "$here/untranslated/libintl.c"
  $host-ar rcs "$prefix/lib/libintl.a" libintl.o
  with_meson -Dtests=false
}

recipe_fribidi() {
  with_configure --disable-debug
  make_install SUBDIRS="gen.tab lib"
}

recipe_harfbuzz() { with_cmake -DHB_HAVE_{FREETYPE,GDI}=ON -DHB_BUILD_SUBSET=OFF; }

# Without Windows' own text, Pango uses Fontconfig, and so lays pages out as it does on Linux.
recipe_cairo() {
  sed -i 's/ -export-symbols-regex .*//' src/Makefile.am
  GTKDOCIZE=true autoreconf --install
  with_configure --disable-{xlib,xcb,gobject,script,interpreter,trace,ps,win32} --enable-{ft,fc,pdf,svg} \
    CPPFLAGS="-I$prefix/include -D_FORTIFY_SOURCE=0" LIBS=-lssp ax_cv_c_float_words_bigendian=no
  make_install -C src
}

recipe_pango1.0() {
  sed -i "/subdir('\(utils\|examples\|tests\|tools\)')/d" meson.build
  with_meson -D{cairo,fontconfig,freetype}=enabled
}

recipe_libsdl2() {
  with_cmake -DSDL_{STATIC,TEST,AUDIO,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,VULKAN,OPENGLES}=OFF
  # Vedette has its own main(), and a console.
  sed -i -E 's/ (-mwindows|-lmingw32|-lSDL2main|-Dmain=SDL_main)\b//g' "$prefix/lib/pkgconfig/sdl2.pc"
}

# Networks and files

recipe_openssl() {
  CC=gcc-posix CFLAGS=-O2 ./Configure mingw64 --cross-compile-prefix=$host- --prefix="$prefix" --libdir=lib no-shared \
    no-{tests,module,engine,legacy,autoload-config,dso,comp,cms,cmp,ct,ocsp,ts,srp,psk,dtls,ec2m,sm2,sm3,sm4} \
    no-{aria,bf,camellia,cast,idea,md4,mdc2,rc2,rc4,seed,whirlpool}
  make -j "$jobs" build_libs
  make install_dev
}

recipe_zeromq3() {
  with_cmake -D{BUILD_STATIC,BUILD_TESTS,WITH_DOCS,WITH_PERF_TOOL,WITH_LIBSODIUM,WITH_TLS,WITH_LIBBSD}=OFF \
    -DENABLE_{CPACK,CURVE,WS,DRAFTS,PRECOMPILED}=OFF -DZMQ_HAVE_IPC=OFF -DPOLLER=select -DZMQ_WIN32_WINNT=0x0A00 \
    -DCMAKE_SYSTEM_VERSION=10.0
}

recipe_liblo() {
  with_configure --disable-{tests,tools,examples,doc}
  make_install
}

recipe_sqlite3() {
  ./configure --disable-{tcl,readline}
  make sqlite3.c
  $host-gcc-posix -O2 -c sqlite3.c
  $host-ar rcs "$prefix/lib/libsqlite3.a" sqlite3.o
  cp sqlite3.h "$prefix/include"
}

recipe_libzip() {
  with_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF -DENABLE_{OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO,BZIP2,LZMA}=OFF
}

recipe_qrencode() { with_cmake -DWITH_TOOLS=OFF; }

# For the tests

recipe_googletest() { with_cmake -DBUILD_SHARED_LIBS=OFF; }

recipe_rapidcheck() { with_cmake -DBUILD_SHARED_LIBS=OFF -DRC_ENABLE_GTEST=ON -DRC_INSTALL_ALL_EXTRAS=ON; }
