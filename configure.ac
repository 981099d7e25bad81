AC_PREREQ([2.69])
AC_INIT([libpaclearn],
        m4_esyscmd_s([sed -n 's/.*PAC_VERSION_STRING "\([^"]*\)".*/\1/p' include/paclearn/version.h]))
AC_CONFIG_SRCDIR([include/paclearn/paclearn.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

dnl The library
PKG_CHECK_MODULES([NUMBER], [mpfr >= 4.0 gmp])
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([xxhash.h is missing; see "make deps"])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are missing])])

AC_CACHE_CHECK([whether the linker takes a version script], [pac_cv_version_script], [
    echo 'V { global: *; };' > conftest.map
    pac_saved_ldflags=$LDFLAGS
    LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
    AC_LINK_IFELSE([AC_LANG_PROGRAM], [pac_cv_version_script=yes], [pac_cv_version_script=no])
    LDFLAGS=$pac_saved_ldflags
    rm -f conftest.map])
AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test "$pac_cv_version_script" = yes])

AC_ARG_ENABLE([simd], AS_HELP_STRING([--disable-simd], [build only the portable kernels]))

dnl PAC_CHECK_KERNEL(NAME, DECLARATIONS, STATEMENTS) defines PACI_HAVE_NAME if the program links.
AC_DEFUN([PAC_CHECK_KERNEL], [
    AC_CACHE_CHECK([for the $1 kernel], [pac_cv_kernel_$1],
        [AC_LINK_IFELSE([AC_LANG_PROGRAM([$2], [$3])],
                        [pac_cv_kernel_$1=yes], [pac_cv_kernel_$1=no])])
    AS_IF([test "$pac_cv_kernel_$1" = yes],
          [AC_DEFINE([PACI_HAVE_$1], [1], [Define to build the $1 kernel.])])])

AS_IF([test "$enable_simd" != no], [
    PAC_CHECK_KERNEL([AVX2], [[
        #include <immintrin.h>
        __attribute__((target("avx2,bmi2"))) int probe(void *p)
        { return _mm256_movemask_epi8(_mm256_loadu_si256(p)) + (int)_pext_u64(1, 1); }]],
        [[return __builtin_cpu_supports("avx2");]])
    PAC_CHECK_KERNEL([AVX512], [[
        #include <immintrin.h>
        __attribute__((target("bmi2,avx512f,avx512bw,avx512vbmi,gfni"))) void probe(__m512i *p)
        { *p = _mm512_gf2p8affine_epi64_epi8(*p, _mm512_set1_epi64(_pext_u64(1, 1)), 0); }]],
        [[return __builtin_cpu_supports("gfni");]])
    PAC_CHECK_KERNEL([NEON], [[
        #include <arm_neon.h>
        #if !defined(__aarch64__) || defined(__AARCH64EB__)
        #error not little-endian 64-bit Arm
        #endif]],
        [[return vmaxvq_u8(vdupq_n_u8(0));]])])

dnl The command
AC_ARG_ENABLE([cli], AS_HELP_STRING([--disable-cli], [build the library without the command]))
AS_IF([test "$enable_cli" != no], [
    PKG_CHECK_MODULES([CLI], [zlib >= 1.2.9 jansson >= 2.14])
    AC_CHECK_LIB([csv], [csv_init], [CLI_LIBS="$CLI_LIBS -lcsv"],
                 [AC_MSG_ERROR([libcsv is missing; see "make deps", or use --disable-cli])])])
AM_CONDITIONAL([BUILD_CLI], [test "$enable_cli" != no])

dnl The man pages come ready in a tarball, and are generated in a checkout.
AC_ARG_ENABLE([man], AS_HELP_STRING([--disable-man], [install no man pages]))
pac_man=no
AS_IF([test "$enable_man" = no], [],
      [test -d "$srcdir/man/man3"], [pac_man=shipped],
      [AC_CHECK_PROG([DOXYGEN], [doxygen], [yes])
       AC_CHECK_PROG([LOWDOWN], [lowdown], [yes])
       AS_IF([test "$DOXYGEN$LOWDOWN$cross_compiling" = yesyesno], [pac_man=generated],
             [AC_MSG_WARN([no man pages: they need Doxygen, lowdown and a native build])])])
AM_CONDITIONAL([GENERATE_MAN], [test "$pac_man" = generated])
AM_CONDITIONAL([INSTALL_MAN], [test "$pac_man" != no])

dnl Tests and benchmarks. Building does not need these; "make check" and "make bench" do.
PKG_CHECK_MODULES([CHECK], [check >= 0.13 libpcre2-8], [pac_have_check=yes], [pac_have_check=no])
AC_CHECK_HEADER([simde/simde-common.h], [], [pac_have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$pac_have_check" = yes])

AC_CONFIG_FILES([GNUmakefile pkgconfig/paclearn.pc])
AC_OUTPUT
