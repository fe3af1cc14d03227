#import <Foundation/Foundation.h>

@interface Message : NSObject {
  BOOL _read;
  NSString *_text;
  BOOL _starred;
  NSDate *_sent;
}
@end

@implementation Message
@end
